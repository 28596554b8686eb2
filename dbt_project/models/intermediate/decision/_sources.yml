sources:
  - name: events
    schema: events
    tables:
      - name: recall_margins
        description: How much recall a study's full configuration may lose against a baseline.
