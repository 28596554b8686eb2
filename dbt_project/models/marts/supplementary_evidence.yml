models:
  - name: supplementary_evidence
    description: >-
      One row per input row behind a number that metric_evidence and ranking_evidence leave out, and per file of a
      run and of its gold version.
    data_tests:
      - grain:
          arguments:
            columns: [run_id, gold_set, metric, event_id]
            required: [event_id, file, sha256, folder]
    columns:
      - {name: run_id, data_type: string, description: "{{ doc('run_id') }}"}
      - {name: run_name, data_type: string, description: "{{ doc('run_name') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - name: metric
        data_type: string
        description: A column of gate_kills or ranking_metrics, or `input_files`.
      - name: role
        data_type: string
        description: "`killed`, `dropped`, `list`, `run_file` or `gold_file`."
      - name: numerator
        data_type: bigint
        description: What the row adds to the count.
      - name: denominator
        data_type: bigint
        description: Always 0, since none of these numbers is a rate.
      - {name: drug, data_type: string, description: "{{ doc('drug') }}"}
      - name: disease
        data_type: string
        description: The pair's disease, as gold spells it where gold knows it.
      - {name: match_rule, data_type: string, description: "{{ doc('match_rule') }}"}
      - name: detail
        data_type: string
        description: The gate of a kill, or a remark.
      - {name: folder, data_type: string, description: "{{ doc('folder') }}"}
      - {name: event_id, data_type: string, description: "{{ doc('event_id') }}"}
      - {name: file, data_type: string, description: "{{ doc('file') }}"}
      - {name: sha256, data_type: string, description: "{{ doc('sha256') }}"}
      - {name: line, data_type: bigint, description: "{{ doc('line') }}"}
      - {name: pointer, data_type: string, description: "{{ doc('pointer') }}"}
