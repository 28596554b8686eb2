models:
  - name: ship_conditions
    description: >-
      One row per ablation and condition of the ship decision (T3): precision against all six comparators, and recall
      against the two baselines.
    config:
      meta:
        rests_on: [rediscovery_recall, precision]
    data_tests:
      - grain:
          arguments:
            columns: [ablation_id, measure, comparator]
            required: [status, passes_protocol_gate, threshold]
    columns:
      - {name: ablation_id, data_type: string, description: "{{ doc('ablation_id') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: version, data_type: string, description: "{{ doc('version') }}"}
      - {name: model, data_type: string, description: "{{ doc('model') }}"}
      - {name: cutoff, data_type: date, description: "{{ doc('cutoff') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - {name: is_synthetic, data_type: boolean, description: "{{ doc('is_synthetic') }}"}
      - name: measure
        data_type: string
        description: "`precision` or `recall`."
      - name: comparator
        data_type: string
        description: "`raw`, `tournament-only`, or `no-G1` to `no-G4`."
      - name: status
        data_type: string
        description: "`holds` (low is above the threshold), `refuted` (refuting_high is below it), or `open`."
      - name: open_because
        data_type: string
        description: "`missing_arm`, `missing_disease`, `invalid_arm`, `untestable`, `undefined` or `too_few_pairs`."
      - name: passes_protocol_gate
        data_type: boolean
        description: Whether the point estimates meet the protocol's rule. False if they are missing or invalid.
      - name: estimate
        data_type: double
        description: The full arm's measure minus the comparator's.
      - name: low
        data_type: double
        description: The lower end of its 95% interval.
      - name: high
        data_type: double
        description: The upper end of its 95% interval.
      - name: refuting_high
        data_type: double
        description: The upper end with z = 2.734369, which allows for eight chances to refute.
      - name: threshold
        data_type: double
        description: 0 for precision; minus the margin for recall.
      - name: pair_count
        data_type: bigint
        description: The gold pairs behind the estimate; for recall, the positives.
      - name: more_pairs_needed
        data_type: bigint
        description: >-
          About how many more at the same rates would settle it. Null unless open for too few pairs, or if 100 times as
          many would not.
      - name: what_would_settle_it
        data_type: string
        description: What to do about an open condition; null for the others.
