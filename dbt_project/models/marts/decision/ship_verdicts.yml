models:
  - name: ship_verdicts
    description: >-
      One row per ablation (T3): the statistical verdict, and beside it the protocol's gate on point estimates.
    config:
      meta:
        rests_on: [rediscovery_recall, precision]
    data_tests:
      - grain:
          arguments:
            columns: [ablation_id]
            required: [verdict, reason, protocol_gate_passed]
    columns:
      - {name: ablation_id, data_type: string, description: "{{ doc('ablation_id') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: version, data_type: string, description: "{{ doc('version') }}"}
      - {name: model, data_type: string, description: "{{ doc('model') }}"}
      - {name: cutoff, data_type: date, description: "{{ doc('cutoff') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - {name: is_synthetic, data_type: boolean, description: "{{ doc('is_synthetic') }}"}
      - {name: gold_version, data_type: bigint, description: "{{ doc('gold_version') }}"}
      - name: verdict
        data_type: string
        description: "`ship`, `do_not_ship` or `not_enough_evidence`."
      - name: reason
        data_type: string
        description: The rejected runs and refuted conditions, or else the open conditions.
      - name: protocol_gate_passed
        data_type: boolean
        description: >-
          Whether all eight conditions are met on point estimates. It takes no account of hard gates in the full arm.
      - name: recall_margin
        data_type: double
        description: How much recall the full arm may lose against a baseline.
      - name: holding_count
        data_type: bigint
        description: Conditions that hold, of eight.
      - name: refuted_count
        data_type: bigint
        description: Conditions that are refuted.
      - name: open_count
        data_type: bigint
        description: Conditions that are neither.
