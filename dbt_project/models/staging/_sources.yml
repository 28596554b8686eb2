sources:
  - name: events
    description: The log's event tables, as views over its Parquet commits. ingest/log/events/ defines their columns.
    schema: events
    tables:
      - name: folder_versions
        description: A run or gold folder was seen with new content, or in a new place.
      - name: refusals
        description: An input could not be read.
      - name: refusal_ends
        description: A refused input was `mended`, or `removed` from the disk.
      - name: withdrawals
        description: Takes something out of the figures, or puts it back.
      - name: readings
        description: One version of the readers read one content.
      - name: input_files
        description: One file of the folder.
      - name: remarks
        description: Something odd that a reader met and could read past.
      - name: short_names
        description: What is left of a name's key without its trailing bracket or salt words.
      - name: runs
        description: A bundle's cell.
      - name: gold_choices
        description: A gold set that `cell.json` names.
      - name: hypotheses
        description: A surfaced candidate.
      - name: kills
        description: A line of a kill log.
      - name: chain_links
        description: One fragment that a chain step cites; a step that cites none has one row with a null `fragment_id`.
      - name: kill_links
        description: One fragment that a kill cites.
      - name: fragments
        description: A cited claim.
      - name: source_snapshots
        description: A source that `provenance.json` lists.
      - name: gate_orders
        description: The gates that `provenance.json` says were run, sorted and joined by `;`.
      - name: hash_claims
        description: A hash or etag that the bundle states, beside the one that its bytes have.
      - name: gold_sets
        description: A gold set's settings.
      - name: gold_entries
        description: A `positive`, `negative` or `already_known` pair.
      - name: gold_terms
        description: A `name`, `synonym` or `id` by which gold knows a drug or disease.
      - name: swanson_anchors
        description: A classic A -> B -> C discovery that a gold set lists.
      - name: bridge_terms
        description: One of a Swanson anchor's B terms.
      - name: rankings
        description: Marks a run as a ranked list.
      - name: ranked_names
        description: One way in which a ranking writes a drug or disease.
      - name: ranked_rows
        description: One row of a ranking.
      - name: vocabulary_terms
        description: A name or id in a gold set's vocabulary, and its concept.
      - name: brand_names
        description: What the built-in dictionary says of a name that an input uses.
      - name: brand_name_opt_outs
        description: A name, or all names, that a gold set keeps the built-in dictionary away from.
      - name: attachment_versions
        description: A transcript, spilled result or grade file was seen with new content or in a new place, or was gone.
      - name: transcript_sessions
        description: A conversation that a file holds all or part of.
      - name: transcript_blocks
        description: One piece of a message, such as a text, a tool call or a tool's result.
      - name: spilled_texts
        description: A stretch of a tool's result that was saved beside its transcript.
      - name: token_reports
        description: What a transcript says of the tokens of a reply, turn, sample or session.
      - name: grades
        description: One rater's answer on one criterion for one item.
      - name: review_keys
        description: The pair or transcript that a blinded item stands for.
      - name: recall_margins
        description: How much recall a study's full configuration may lose against a baseline.
      - name: releases
        description: Numbers were published under a name.
      - name: release_values
        description: One number of the release that is in the same commit.
