models:
  - name: metric_evidence
    description: >-
      One row per number of a current run and input row behind it, misses included. For one run, gold set and metric,
      sum(numerator) is the count, and sum(numerator) / sum(denominator) the rate. Its rows are in no fixed order.
    data_tests:
      - grain:
          arguments:
            columns: [run_id, gold_set, metric, role, event_id, drug, disease]
            required: [event_id, file, sha256, folder]
    columns:
      - {name: run_id, data_type: string, description: "{{ doc('run_id') }}"}
      - {name: run_name, data_type: string, description: "{{ doc('run_name') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - name: metric
        data_type: string
        description: A column of run_metrics, or `per_gate_kills`.
      - name: role
        data_type: string
        description: The part that the row plays, such as `hit`, `missed` or `ungrounded_step`.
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
      - {name: match_rule, data_type: string, description: "{{ doc('match_rule') }}"}
      - name: detail
        data_type: string
        description: The gate of a kill, the number or flaw of a step, or a fragment's id.
      - {name: folder, data_type: string, description: "{{ doc('folder') }}"}
      - {name: event_id, data_type: string, description: "{{ doc('event_id') }}"}
      - {name: file, data_type: string, description: "{{ doc('file') }}"}
      - {name: sha256, data_type: string, description: "{{ doc('sha256') }}"}
      - {name: line, data_type: bigint, description: "{{ doc('line') }}"}
      - {name: pointer, data_type: string, description: "{{ doc('pointer') }}"}
