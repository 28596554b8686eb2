models:
  - name: transcript_evidence
    description: >-
      One row per number that transcripts give and input row behind it. For one run, gold set and metric,
      sum(numerator) is the count, and sum(numerator) / sum(denominator) the rate.
    data_tests:
      - grain:
          arguments:
            columns: [metric, run_id, run_name, gold_set, role, event_id, drug, disease, detail]
            required: [event_id, file, sha256, folder]
    columns:
      - name: run_id
        data_type: string
        description: The run's id; null for a free-standing log.
      - name: run_name
        data_type: string
        description: The run's name, or the name of a free-standing log's file.
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - name: gold_set
        data_type: string
        description: The gold set; null where the row holds for all of them.
      - name: metric
        data_type: string
        description: A column of transcript_usage or run_transcript_metrics.
      - name: role
        data_type: string
        description: The part that the row plays, such as `verified`, `retrieved` or `not_retrieved`.
      - name: numerator
        data_type: bigint
        description: What the row adds to the numerator.
      - name: denominator
        data_type: bigint
        description: What the row adds to the denominator. A row that adds to neither is context.
      - {name: drug, data_type: string, description: "{{ doc('drug') }}"}
      - name: disease
        data_type: string
        description: The pair's disease, as gold spells it where gold knows it.
      - name: match_rule
        data_type: string
        description: Null; the column is here so that all evidence has one shape.
      - name: detail
        data_type: string
        description: A transcript's name, or a source with the tool that returned it.
      - {name: folder, data_type: string, description: "{{ doc('folder') }}"}
      - {name: event_id, data_type: string, description: "{{ doc('event_id') }}"}
      - {name: file, data_type: string, description: "{{ doc('file') }}"}
      - {name: sha256, data_type: string, description: "{{ doc('sha256') }}"}
      - {name: line, data_type: bigint, description: "{{ doc('line') }}"}
      - {name: pointer, data_type: string, description: "{{ doc('pointer') }}"}
