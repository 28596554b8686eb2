models:
  - name: ablation_arms
    description: >-
      One row per ablation and arm of the protocol (T3), whether it was run or not. Diseases are pooled, each at its
      mean per run.
    config:
      meta:
        rests_on: [rediscovery_recall, precision]
        ratios:
          rediscovery_recall: [positives_surfaced, positive_count]
          precision: [positives_surfaced, positives_surfaced + negatives_surfaced]
    data_tests:
      - grain:
          arguments:
            columns: [ablation_id, config]
            required: [status]
    columns:
      - {name: ablation_id, data_type: string, description: "{{ doc('ablation_id') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: version, data_type: string, description: "{{ doc('version') }}"}
      - {name: model, data_type: string, description: "{{ doc('model') }}"}
      - {name: cutoff, data_type: date, description: "{{ doc('cutoff') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - {name: is_synthetic, data_type: boolean, description: "{{ doc('is_synthetic') }}"}
      - {name: gold_version, data_type: bigint, description: "{{ doc('gold_version') }}"}
      - name: config
        data_type: string
        description: "`full`, `raw`, `tournament-only`, or `no-G1` to `no-G4`."
      - name: arm_number
        data_type: bigint
        description: The arm's place in that order.
      - name: left_out_gate
        data_type: string
        description: The gate that a leave-out lacks; null for the other arms.
      - name: status
        data_type: string
        description: "`valid`, `missing`, `invalid`, or `rejected` (a full run breaks a hard gate)."
      - name: invalid_because
        data_type: string
        description: Why the arm cannot be compared; null if it can. ship_notes has a row for each run and pair.
      - name: rejected_because
        data_type: string
        description: The full arm's rejected runs; null if there is none, and for other arms.
      - name: run_count
        data_type: bigint
        description: The arm's runs, over all diseases.
      - name: disease_count
        data_type: bigint
        description: The diseases that they answer for.
      - name: fewest_replicates
        data_type: bigint
        description: The runs of the disease that has the fewest.
      - name: positive_count
        data_type: bigint
        description: Eligible positives in those diseases.
      - name: negative_count
        data_type: bigint
        description: Planted negatives in those diseases, and those in any other that a run considered.
      - name: positives_surfaced
        data_type: double
        description: The sum, over positives, of the share of runs that surfaced each.
      - name: negatives_surfaced
        data_type: double
        description: The same over negatives. Null without gold.
      - name: unlabelled_surfaced
        data_type: double
        description: "Surfaced pairs that gold does not label: the mean per run, summed over diseases."
      - name: rediscovery_recall
        data_type: double
        description: positives_surfaced / positive_count.
      - {name: rediscovery_recall_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: rediscovery_recall_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: precision
        data_type: double
        description: positives_surfaced / (positives_surfaced + negatives_surfaced).
      - {name: precision_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: precision_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: precision_if_unlabelled_false
        data_type: double
        description: The lower bound on precision over all surfaced pairs.
      - name: precision_if_unlabelled_true
        data_type: double
        description: The upper bound on precision over all surfaced pairs.
