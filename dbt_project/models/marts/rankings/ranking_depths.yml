models:
  - name: ranking_depths
    description: >-
      One row per current ranking, gold set and depth k: the usual depths, and the ranking's own top_k. Already-known
      pairs are dropped first, and equal scores are placed by name.
    data_tests:
      - grain:
          arguments:
            columns: [run_id, gold_set, k]
            required: [hits_in_top_k]
    columns:
      - {name: run_id, data_type: string, description: "{{ doc('run_id') }}"}
      - {name: run_name, data_type: string, description: "{{ doc('run_name') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - name: k
        data_type: bigint
        description: The depth.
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
