models:
  - name: int_metric_parts
    description: >-
      One row per number that has no evidence rows of its own, and set of another number's rows that make it up.
    data_tests:
      - grain:
          arguments:
            columns: [metric, evidence_metric, evidence_role]
            required: [evidence_metric]
