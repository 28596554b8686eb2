models:
  - name: int_arm_runs
    description: One row per run in one of the protocol's seven arms, gold set and disease that the run answers for.
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id, run_disease]
            required: [run_disease]

  - name: int_arm_pairs
    description: >-
      One row per arm, disease of its runs and gold pair, with the share of those runs that surfaced or killed it.
    data_tests:
      - grain:
          arguments:
            columns: [ablation_id, config, run_disease, drug_entity, disease_entity]
            required: [surfaced_share]

  - name: int_arm_problems
    description: One row per arm, problem and the run or pair that has it.
    data_tests:
      - grain:
          arguments:
            columns: [ablation_id, config, topic, subject]
            required: [subject]

  - name: int_comparison_diseases
    description: One row per ablation, comparator and disease that it or the full arm ran.
    data_tests:
      - grain:
          arguments:
            columns: [ablation_id, comparator, run_disease]
            required: [disease]

  - name: int_comparisons
    description: >-
      One row per ablation and comparator that shares a gold pair with the full arm: the sums that the intervals need.
    data_tests:
      - grain:
          arguments:
            columns: [ablation_id, comparator]
            required: [replicate_factor]

  - name: int_delta_limits
    description: "One row per comparison, limit and scale: that limit of the differences in recall and in precision."
    data_tests:
      - grain:
          arguments:
            columns: [ablation_id, comparator, limit_name, scale]

  - name: int_left_out_runs
    description: >-
      One row per run version that was withdrawn, or whose rejection has left the figures, and ablation that it was in.
    data_tests:
      - grain:
          arguments:
            columns: [version_id, ablation_id]
            required: [left_because]
