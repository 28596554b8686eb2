models:
  - name: int_attachments
    description: One row per reading of a transcript, spilled result or grade file that counts now.
    data_tests:
      - grain:
          arguments:
            columns: [reading_id]
            required: [attachment_id, sha256]

  - name: int_transcript_parts
    description: One row per reading and session that counts, with its transcript.
    data_tests:
      - grain:
          arguments:
            columns: [reading_id, session_id]
            required: [owner_id, transcript_id, transcript_name]

  - name: int_transcript_blocks
    description: One row per owner and piece of a message.
    data_tests:
      - grain:
          arguments:
            columns: [owner_id, block_key]
            required: [transcript_id, kind]

  - name: int_token_spends
    description: One row per report of tokens that counts.
    data_tests:
      - grain:
          arguments:
            columns: [event_id]
            required: [transcript_id, spender, is_lower_bound]

  - name: int_retrievals
    description: One row per place where a retrieval tool's answer stands, or is missing.
    data_tests:
      - grain:
          arguments:
            columns: [run_id, event_id, tool_name, gap]
            required: [event_id, file]

  - name: int_source_checks
    description: One row per run with transcripts and source that its hypotheses cite.
    data_tests:
      - grain:
          arguments:
            columns: [run_id, source_id]
            required: [verdict]

  - name: int_evidence_verdicts
    description: One row per scoring of a run with transcripts, surfaced pair and source that it cites.
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id, drug_entity, disease_entity, source_id]
            required: [verdict]

  - name: int_transcript_findings
    description: One row per warning about a transcript or grade file, or about a cited source.
    data_tests:
      - grain:
          arguments:
            columns: [topic, run_id, folder, file, line, message]
            required: [message]
