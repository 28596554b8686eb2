models:
  - name: gate_costs
    description: >-
      One row per ablation and gate (T3): what the gate earned and cost in the full arm, as the mean per run summed over
      diseases. A pair counts for its first veto, and not if it was surfaced too. The bounds come from the kill log, are
      no measurement, and are null where the leave-out was run.
    config:
      meta:
        rests_on: [per_gate_kills]
    data_tests:
      - grain:
          arguments:
            columns: [ablation_id, gate]
            required: [status]
    columns:
      - {name: ablation_id, data_type: string, description: "{{ doc('ablation_id') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: version, data_type: string, description: "{{ doc('version') }}"}
      - {name: model, data_type: string, description: "{{ doc('model') }}"}
      - {name: cutoff, data_type: date, description: "{{ doc('cutoff') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - {name: is_synthetic, data_type: boolean, description: "{{ doc('is_synthetic') }}"}
      - name: gate
        data_type: string
        description: "`G1` to `G4`."
      - name: status
        data_type: string
        description: "`testable`, or `untestable` if it met no planted negative."
      - name: negatives_met
        data_type: bigint
        description: Planted negatives that it killed in any run, or that were planted for it and got that far.
      - name: negatives_killed
        data_type: double
        description: What the gate earned.
      - name: positives_killed
        data_type: double
        description: What the gate cost.
      - name: unlabelled_killed
        data_type: double
        description: Its other kills.
      - name: what_to_plant
        data_type: string
        description: What would make an untestable gate testable.
      - name: is_leave_out_missing
        data_type: boolean
        description: Whether the arm without this gate has no run, so that there are only bounds.
      - name: freed_at_least
        data_type: double
        description: "Bound: candidates that would reach the tournament without the gate."
      - name: freed_at_most
        data_type: double
        description: "Bound: all of its kills."
      - name: leave_out_precision_at_least
        data_type: double
        description: "Bound: the precision if only its negatives were freed and surfaced."
      - name: leave_out_precision_at_most
        data_type: double
        description: "Bound: the precision if only its positives were freed and surfaced."
      - name: leave_out_recall_at_least
        data_type: double
        description: "Bound: the full arm's recall."
      - name: leave_out_recall_at_most
        data_type: double
        description: "Bound: the recall if all of its positives were freed and surfaced."
