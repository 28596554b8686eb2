models:
  - name: int_candidates
    description: One row per scoring and written hypothesis or kill, with the pair that it resolves to.
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id, event_id]
            required: [drug_entity, disease_entity]

  - name: int_run_diseases
    description: "One row per scoring: the run's disease."
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id]
            required: [disease]

  - name: int_pairs
    description: >-
      One row per scoring and pair that the run considered or should have: every T1 and T2 judgement is made here.
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id, drug_entity, disease_entity]
            required: [drug, disease, is_hit, is_leak, is_caught]

  - name: int_gate_kills
    description: One row per scoring, pair and gate that killed it, however often the kill was written.
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id, drug_entity, disease_entity, gate]
            required: [gate]

  - name: int_citations
    description: >-
      One row per fragment that a chain step cites, or per step that cites none, with what the bundle holds for it.
    data_tests:
      - grain:
          arguments:
            columns: [event_id]

  - name: int_chain_steps
    description: One row per scoring and chain step of a surfaced pair (T4).
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id, hypothesis_event_id, step_number]
            required: [is_grounded]

  - name: int_novelty_breaches
    description: One row per scoring and fragment that already asserts a surfaced pair (T5).
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id, event_id]

  - name: int_survivors
    description: One row per scoring and surfaced pair, with its T4 and T5 judgements.
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id, drug_entity, disease_entity]
            required: [is_fully_grounded, is_novel]

  - name: int_violations
    description: One row per scoring, hard gate and input row that breaks it.
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id, gate, event_id]
            required: [message, file, line]

  - name: int_verdicts
    description: "One row per run version: its status."
    data_tests:
      - grain:
          arguments:
            columns: [version_id]
            required: [status]
