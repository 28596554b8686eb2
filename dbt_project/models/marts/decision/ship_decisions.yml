models:
  - name: ship_decisions
    description: "One row per study (T3): the worst verdict of its ablations, which ship_verdicts lists."
    config:
      meta:
        rests_on: [rediscovery_recall, precision]
    data_tests:
      - grain:
          arguments:
            columns: [study]
            required: [verdict, protocol_gate_passed, depends_on_left_out]
    columns:
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - name: verdict
        data_type: string
        description: "`ship`, `do_not_ship` or `not_enough_evidence`."
      - name: protocol_gate_passed
        data_type: boolean
        description: Whether every ablation passes the protocol's gate on point estimates.
      - name: recall_margin
        data_type: double
        description: How much recall the full arm may lose against a baseline.
      - name: is_synthetic
        data_type: boolean
        description: Whether any of its ablations is of made-up runs.
      - name: ablation_count
        data_type: bigint
        description: Its combinations of version, model, cutoff and gold set, with synthetic runs apart.
      - name: left_out_rejection_count
        data_type: bigint
        description: Rejected run versions that were then withdrawn, overwritten or scored against other gold.
      - name: verdict_with_left_out
        data_type: string
        description: The verdict if those rejections still counted.
      - name: depends_on_left_out
        data_type: boolean
        description: Whether that differs from the verdict.
