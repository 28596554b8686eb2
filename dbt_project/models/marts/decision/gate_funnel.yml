models:
  - name: gate_funnel
    description: >-
      One row per ablation, gold label and stage (T2): how many of the full runs' candidates were still alive there.
      Counts are totals over the runs. A pair that was killed and also surfaced counts as surfaced.
    config:
      meta:
        rests_on: [candidates_considered]
    data_tests:
      - grain:
          arguments:
            columns: [ablation_id, label, stage]
            required: [pair_count]
    columns:
      - {name: ablation_id, data_type: string, description: "{{ doc('ablation_id') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: version, data_type: string, description: "{{ doc('version') }}"}
      - {name: model, data_type: string, description: "{{ doc('model') }}"}
      - {name: cutoff, data_type: date, description: "{{ doc('cutoff') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - {name: is_synthetic, data_type: boolean, description: "{{ doc('is_synthetic') }}"}
      - name: label
        data_type: string
        description: "`positive`, `negative` or `unlabelled`."
      - name: stage
        data_type: string
        description: "`considered`, past `G1` to `G4`, or `surfaced`. Another gate's kills drop out at the last stage."
      - name: stage_number
        data_type: bigint
        description: The stage's place, from 0.
      - name: pair_count
        data_type: bigint
        description: The candidates that were alive at this stage.
