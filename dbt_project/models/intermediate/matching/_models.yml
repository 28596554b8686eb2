models:
  - name: int_direct_claims
    description: One row per fragment that asserts, up to its run's cutoff, that a drug treats a disease (T5).
    data_tests:
      - grain:
          arguments:
            columns: [event_id]

  - name: int_mentions
    description: One row per way in which a bundle writes a drug or disease that a metric compares.
    data_tests:
      - grain:
          arguments:
            columns: [reading_id, kind, name_key, given_id]
            required: [name_key, given_id]

  - name: int_term_links
    description: >-
      One row per step that a bundle allows from one term to another: from a name to an id that the bundle gives it and.
    data_tests:
      - grain:
          arguments:
            columns: [reading_id, from_term, to_term]

  - name: int_mention_aliases
    description: One row per mention and term by which it may be known, with the first matching rule that leads there.
    data_tests:
      - grain:
          arguments:
            columns: [mention_id, term]

  - name: int_trials
    description: One row per run content and gold content that may have to do with each other.
    data_tests:
      - grain:
          arguments:
            columns: [reading_id, gold_reading_id]

  - name: int_alias_concepts
    description: One row per mention, gold content, alias and concept that a vocabulary gives it (rule 3).
    data_tests:
      - grain:
          arguments:
            columns: [mention_id, gold_reading_id, term, concept]

  - name: int_gold_lexicon
    description: >-
      One row per gold content, entity and term or concept that leads to it, with the earliest rule that may use it.
    data_tests:
      - grain:
          arguments:
            columns: [gold_reading_id, kind, entity, lookup]

  - name: int_gold_matches
    description: >-
      One row per mention and gold content that knows it: the entity that the first fitting rule gives, or null.
    data_tests:
      - grain:
          arguments:
            columns: [mention_id, gold_reading_id]

  - name: int_mentions_resolved
    description: >-
      One row per scoring and mention, with the entity that it stands for: gold's if gold knows it, else the run's own.
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id, kind, name_key, given_id]
            required: [entity]

  - name: int_gold_pairs
    description: One row per gold content and pair.
    data_tests:
      - grain:
          arguments:
            columns: [gold_reading_id, drug_entity, disease_entity]
            required: [listed_as]
