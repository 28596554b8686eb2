models:
  - name: ranking_metrics
    description: >-
      One row per current ranking and gold set. Already-known pairs are dropped first. Measures at k use `top_k`;
      ranking_depths has other depths.
    data_tests:
      - grain:
          arguments:
            columns: [run_id, gold_set]
            required: [ranked_count]
    columns:
      - {name: run_id, data_type: string, description: "{{ doc('run_id') }}"}
      - {name: run_name, data_type: string, description: "{{ doc('run_name') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - name: ranked_count
        data_type: bigint
        description: Distinct pairs in the list, without the already-known ones.
      - name: already_known_count
        data_type: bigint
        description: "Pairs that were dropped: listed as already known, or established before the cutoff."
      - name: positive_count
        data_type: bigint
        description: Eligible positives.
      - name: positives_left_out
        data_type: bigint
        description: Eligible positives that are not in the list.
      - name: auroc
        data_type: double
        description: >-
          The chance that a positive outscores another ranked pair; a tie counts half. Null if a positive is left out.
      - name: auroc_null_reason
        data_type: string
        description: Why `auroc` is null.
      - name: top_k
        data_type: bigint
        description: "The depth that counts as surfaced: `top_k` in cell.json, or the whole list."
      - name: hits_in_top_k
        data_type: bigint
        description: Eligible positives among the top k of the whole list.
      - name: recall_at_k
        data_type: double
        description: hits_in_top_k / eligible positives.
      - {name: recall_at_k_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: recall_at_k_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: precision_at_k
        data_type: double
        description: >-
          hits_in_top_k / k, or / the list's length if that is less. Unlabelled pairs count as false. Null without a
          positive.
      - {name: precision_at_k_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: precision_at_k_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: hits_at_k
        data_type: bigint
        description: Eligible positives among the top k of their own disease.
      - name: hits_at_1
        data_type: bigint
        description: Eligible positives among the top 1 of their own disease.
      - name: hits_at_5
        data_type: bigint
        description: Eligible positives among the top 5 of their own disease.
      - name: hits_at_10
        data_type: bigint
        description: Eligible positives among the top 10 of their own disease.
      - name: hits_at_20
        data_type: bigint
        description: Eligible positives among the top 20 of their own disease.
      - name: mrr
        data_type: double
        description: The mean over eligible positives of 1 / place in its disease; 0 for one that is left out.
