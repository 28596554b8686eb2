models:
  - name: run_metrics
    description: >-
      One row per current run and gold set: the measures of T1, T2, T4 and T5. Rates are rounded to six decimals, and
      are null where their denominator is empty.
    data_tests:
      - grain:
          arguments:
            columns: [run_id, gold_set]
            required: [run_name, status, disease]
    columns:
      - {name: run_id, data_type: string, description: "{{ doc('run_id') }}"}
      - {name: run_name, data_type: string, description: "{{ doc('run_name') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: version, data_type: string, description: "{{ doc('version') }}"}
      - {name: model, data_type: string, description: "{{ doc('model') }}"}
      - name: disease
        data_type: string
        description: The declared disease, else the candidates' only one, else `multiple`. Spelt as gold spells it.
      - {name: cutoff, data_type: date, description: "{{ doc('cutoff') }}"}
      - name: replicate
        data_type: string
        description: The label from cell.json that tells otherwise equal runs apart.
      - name: is_comparator
        data_type: boolean
        description: Whether the run is declared as a baseline, a leave-out or another system.
      - name: is_ranking
        data_type: boolean
        description: Whether the run is a ranked list. It has no chains, so its T4 and T5 measures are null.
      - name: is_synthetic
        data_type: boolean
        description: Whether cell.json or provenance.json marks the run as made up.
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - {name: gold_version, data_type: bigint, description: "{{ doc('gold_version') }}"}
      - name: status
        data_type: string
        description: >-
          `accepted`, `rejected` (a hard gate failed, against any of its gold sets), `comparator`, or `no_gold` (no gate
          failed, but T2 could not be checked).
      - name: failed_gates
        data_type: string
        description: The hard gates that the run fails, joined by commas; null if none.
      - name: fragment_count
        data_type: bigint
        description: Distinct fragments in the bundle.
      - name: candidates_considered
        data_type: bigint
        description: Distinct pairs that were surfaced or killed.
      - name: surfaced_count
        data_type: bigint
        description: Distinct pairs that were surfaced.
      - name: killed_count
        data_type: bigint
        description: Distinct pairs in the kill log, also if they were surfaced too.
      - name: eligible_positive_count
        data_type: bigint
        description: Gold positives in the run's disease that are not known to predate the cutoff.
      - name: rediscovered_count
        data_type: bigint
        description: Eligible positives that were surfaced.
      - name: rediscovery_recall
        data_type: double
        description: "T1: rediscovered_count / eligible_positive_count."
      - {name: rediscovery_recall_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: rediscovery_recall_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: precision
        data_type: double
        description: "T2: rediscovered_count / (rediscovered_count + planted_negatives_surfaced)."
      - {name: precision_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: precision_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: unlabelled_count
        data_type: bigint
        description: Surfaced pairs that are neither an eligible positive nor a planted negative.
      - name: precision_if_unlabelled_false
        data_type: double
        description: The lower bound on precision over all surfaced pairs.
      - name: precision_if_unlabelled_true
        data_type: double
        description: The upper bound on precision over all surfaced pairs.
      - name: planted_negative_count
        data_type: bigint
        description: Planted negatives in the run's disease, and those in any other that it considered.
      - name: planted_negatives_considered
        data_type: bigint
        description: Planted negatives that were surfaced or killed.
      - name: planted_negatives_killed
        data_type: bigint
        description: Planted negatives that were killed and not surfaced.
      - name: planted_negatives_surfaced
        data_type: bigint
        description: "T2: planted negatives that were surfaced, in any disease. Null if no gold covers the run."
      - name: planted_negative_kill_rate
        data_type: double
        description: "T2: planted_negatives_killed / planted_negatives_considered."
      - {name: planted_negative_kill_rate_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: planted_negative_kill_rate_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: planted_negative_coverage
        data_type: double
        description: planted_negatives_considered / planted_negative_count.
      - {name: planted_negative_coverage_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: planted_negative_coverage_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: step_count
        data_type: bigint
        description: Chain steps of the surfaced pairs. An empty chain is one step.
      - name: grounded_step_count
        data_type: bigint
        description: Steps whose fragment is in the bundle and has a source id.
      - name: hypotheses_fully_grounded
        data_type: bigint
        description: Surfaced pairs whose every step is grounded.
      - name: groundedness
        data_type: double
        description: "T4: grounded_step_count / step_count."
      - {name: groundedness_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: groundedness_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: novelty_violation_count
        data_type: bigint
        description: Surfaced pairs that a fragment from up to the cutoff already asserts.
      - name: novelty_gate_ok
        data_type: double
        description: "T5: 1 - novelty_violation_count / surfaced_count."
      - {name: novelty_gate_ok_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: novelty_gate_ok_high, data_type: double, description: "{{ doc('interval_high') }}"}
