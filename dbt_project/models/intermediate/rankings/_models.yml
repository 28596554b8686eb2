models:
  - name: int_ranked_names
    description: One row per scoring of a ranking and way in which it writes a name.
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id, name_number]
            required: [entity]

  - name: int_ranked_places
    description: >-
      One row per scoring and pair of a ranking, at its best row, with its place once already-known pairs are dropped.
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id, line]
            required: [merit, is_surfaced, is_itemised]

  - name: int_ranked_lists
    description: "One row per scoring of a ranking: its counts."
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id]

  - name: int_ranked_pairs
    description: One row per scoring and itemised pair of a ranking, with its names and its line.
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id, drug_entity, disease_entity]
            required: [merit, is_surfaced]

  - name: int_ranked_positives
    description: >-
      One row per scoring of a ranking and eligible positive, with where the list puts it; null places if it is left
      out.
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id, drug_entity, disease_entity]
            required: [event_id]

  - name: int_ranking_terms
    description: >-
      One row per scoring of a ranking, measure, depth k and input row, with what it adds to the measure's two sums.
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id, metric, k, event_id]
            required: [numerator, denominator]
