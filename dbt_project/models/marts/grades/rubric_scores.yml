models:
  - name: rubric_scores
    description: >-
      One row per arm, 1-5 criterion and kind of rater (T6). An arm is a config within an ablation, pooled over
      diseases and replicates. An interval is null with fewer than two distinct items, or without any spread.
    config:
      meta:
        rests_on: [grade]
    data_tests:
      - grain:
          arguments:
            columns: [ablation_id, config, is_comparator, kind, criterion, rater_kind]
            required: [study, mean_score]
    columns:
      - {name: ablation_id, data_type: string, description: "{{ doc('ablation_id') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: version, data_type: string, description: "{{ doc('version') }}"}
      - {name: model, data_type: string, description: "{{ doc('model') }}"}
      - {name: cutoff, data_type: date, description: "{{ doc('cutoff') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - {name: is_synthetic, data_type: boolean, description: "{{ doc('is_synthetic') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: is_comparator, data_type: boolean, description: "{{ doc('is_comparator_cell') }}"}
      - {name: kind, data_type: string, description: "{{ doc('graded_kind') }}"}
      - {name: criterion, data_type: string, description: "{{ doc('criterion') }}"}
      - {name: rater_kind, data_type: string, description: "{{ doc('rater_kind') }}"}
      - name: graded_count
        data_type: bigint
        description: Graded items, over all of the arm's runs.
      - name: ungraded_count
        data_type: bigint
        description: Items that no rater of this kind has graded.
      - name: distinct_count
        data_type: bigint
        description: Distinct pairs, or transcripts, among the graded items.
      - name: mean_score
        data_type: double
        description: The mean over the items of each item's mean over its raters.
      - name: mean_score_low
        data_type: double
        description: The lower end of the 95% t interval, clustered by pair.
      - name: mean_score_high
        data_type: double
        description: The upper end of the 95% t interval, clustered by pair.
      - name: full_mean_score
        data_type: double
        description: The full system's mean_score from the same kind of rater. Null on its own row.
      - name: difference
        data_type: double
        description: "full_mean_score - mean_score: above 0 where the full system scores better than this arm."
      - name: difference_low
        data_type: double
        description: The lower end of the 95% t interval, which allows for the pairs that both arms surface.
      - name: difference_high
        data_type: double
        description: The upper end of the 95% t interval, which allows for the pairs that both arms surface.
      - name: gap_to_people
        data_type: double
        description: "On a model's row: its score less the people's, averaged over the items that both graded."
