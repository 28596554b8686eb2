models:
  - name: ranking_evidence
    description: One row per number of a current ranking and input row behind it. It adds up as metric_evidence does.
    data_tests:
      - grain:
          arguments:
            columns: [run_id, gold_set, metric, event_id]
            required: [file, sha256]
    columns:
      - {name: run_id, data_type: string, description: "{{ doc('run_id') }}"}
      - {name: run_name, data_type: string, description: "{{ doc('run_name') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - name: metric
        data_type: string
        description: A column of ranking_metrics, or `column.k` for a row of ranking_depths.
      - name: role
        data_type: string
        description: "`ranked_positive`, `left_out` (the row is gold's), or `list` (the denominator of precision)."
      - name: numerator
        data_type: double
        description: What the row adds to the numerator.
      - name: denominator
        data_type: double
        description: What the row adds to the denominator.
      - {name: drug, data_type: string, description: "{{ doc('drug') }}"}
      - name: disease
        data_type: string
        description: The pair's disease.
      - {name: match_rule, data_type: string, description: "{{ doc('match_rule') }}"}
      - name: detail
        data_type: string
        description: The pair's places.
      - {name: folder, data_type: string, description: "{{ doc('folder') }}"}
      - {name: event_id, data_type: string, description: "{{ doc('event_id') }}"}
      - {name: file, data_type: string, description: "{{ doc('file') }}"}
      - {name: sha256, data_type: string, description: "{{ doc('sha256') }}"}
      - {name: line, data_type: bigint, description: "{{ doc('line') }}"}
      - {name: pointer, data_type: string, description: "{{ doc('pointer') }}"}
