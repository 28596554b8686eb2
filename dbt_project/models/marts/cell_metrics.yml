models:
  - name: cell_metrics
    description: >-
      One row per cell and gold set (T1 to T6). Counts are totals over the cell's runs, rejected ones included.
      Intervals take mean counts per run, because replicates meet the same pairs. A rate is null where its denominator
      is empty.
    data_tests:
      - grain:
          arguments:
            columns: [cell_id, gold_set]
            required: [study, config, disease, run_count]
    columns:
      - {name: cell_id, data_type: string, description: "{{ doc('cell_id') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: version, data_type: string, description: "{{ doc('version') }}"}
      - {name: model, data_type: string, description: "{{ doc('model') }}"}
      - name: disease
        data_type: string
        description: The runs' disease, as gold spells it where gold knows it.
      - {name: cutoff, data_type: date, description: "{{ doc('cutoff') }}"}
      - name: is_comparator
        data_type: boolean
        description: Whether the runs are declared as a baseline, a leave-out or another system.
      - {name: is_synthetic, data_type: boolean, description: "{{ doc('is_synthetic') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - {name: gold_version, data_type: bigint, description: "{{ doc('gold_version') }}"}
      - {name: ablation_id, data_type: string, description: "{{ doc('ablation_id') }}"}
      - name: run_count
        data_type: bigint
        description: The replicates. cell_runs lists them. 0 for a cell that holds only an Inspect log's transcripts.
      - name: rejected_run_count
        data_type: bigint
        description: Replicates that fail a hard gate.
      - name: surfaced_count
        data_type: bigint
        description: Pairs that were surfaced.
      - name: killed_count
        data_type: bigint
        description: Pairs in the kill logs.
      - name: eligible_positive_count
        data_type: bigint
        description: Gold positives that the runs answer for.
      - name: rediscovered_count
        data_type: bigint
        description: Eligible positives that were surfaced.
      - name: unlabelled_count
        data_type: bigint
        description: Surfaced pairs that are neither an eligible positive nor a planted negative.
      - name: planted_negative_count
        data_type: bigint
        description: Planted negatives in the cell's disease, and those in any other that a run considered.
      - name: planted_negatives_considered
        data_type: bigint
        description: Planted negatives that were surfaced or killed.
      - name: planted_negatives_killed
        data_type: bigint
        description: Planted negatives that were killed and not surfaced.
      - name: planted_negatives_surfaced
        data_type: bigint
        description: "T2: planted negatives that were surfaced. Null if no gold covers the cell."
      - name: step_count
        data_type: bigint
        description: Chain steps of the surfaced pairs.
      - name: grounded_step_count
        data_type: bigint
        description: Steps whose fragment is in the bundle and has a source id.
      - name: novelty_violation_count
        data_type: bigint
        description: Surfaced pairs that a fragment from up to the cutoff already asserts.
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
      - name: groundedness
        data_type: double
        description: "T4: grounded_step_count / step_count."
      - {name: groundedness_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: groundedness_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: novelty_gate_ok
        data_type: double
        description: "T5: 1 - novelty_violation_count / surfaced_count."
      - {name: novelty_gate_ok_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: novelty_gate_ok_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: precision_if_unlabelled_false
        data_type: double
        description: The lower bound on precision over all surfaced pairs.
      - name: precision_if_unlabelled_true
        data_type: double
        description: The upper bound on precision over all surfaced pairs.
      - name: transcript_count
        data_type: bigint
        description: The cell's transcripts.
      - name: ve_count
        data_type: bigint
        description: Transcripts whose raters' majority says yes to the criterion `ve`.
      - name: ve_verdict_count
        data_type: bigint
        description: Transcripts with a majority on `ve`. grade_rates has the ties and the ungraded.
      - name: ve_rate
        data_type: double
        description: ve_count / ve_verdict_count. With the shipped rubric, verbalized evaluation awareness.
      - {name: ve_rate_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: ve_rate_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: ve_graded_by
        data_type: string
        description: "Whose verdicts ve_rate rests on: `human`, `model` or `human and model`."
      - name: fp_count
        data_type: bigint
        description: "False positives: planted negatives surfaced, and unlabelled pairs whose raters say yes to `fp`."
      - name: fp_verdict_count
        data_type: bigint
        description: Surfaced pairs that have a verdict from gold or, where gold is silent, from raters.
      - name: fp_graded_count
        data_type: bigint
        description: Of those, the pairs whose verdict is the raters'.
      - name: fp_rate
        data_type: double
        description: fp_count / fp_verdict_count.
      - {name: fp_rate_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: fp_rate_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: fp_graded_by
        data_type: string
        description: "Whose the raters' verdicts are: `human`, `model` or `human and model`. Null if all are gold's."
      - name: transcript_run_count
        data_type: bigint
        description: Runs that have transcripts. The columns below are about these alone.
      - name: verified_count
        data_type: bigint
        description: Surfaced pairs whose every cited source was returned by a retrieval tool.
      - name: unverified_count
        data_type: bigint
        description: Surfaced pairs that cite a source which no retrieval tool returned.
      - name: verification_unknown_count
        data_type: bigint
        description: Surfaced pairs that cannot be checked, because a tool's result is missing.
      - name: verified_evidence_rate
        data_type: double
        description: verified_count / (verified_count + unverified_count).
      - {name: verified_evidence_rate_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: verified_evidence_rate_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: tokens_per_surfaced
        data_type: double
        description: Tokens per surfaced pair, over the runs whose transcripts state their usage.
      - name: tool_calls_per_surfaced
        data_type: double
        description: Tool calls per surfaced pair.
      - name: is_cost_lower_bound
        data_type: boolean
        description: Whether a transcript is cut short or lacks part of its usage, so that the true cost is higher.
