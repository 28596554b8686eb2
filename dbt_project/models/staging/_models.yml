models:
  - name: stg_readings
    description: "One row per content: the reading of it that counts, which is the latest."
    data_tests:
      - grain:
          arguments:
            columns: [content_id]
            required: [reading_id]

  - name: stg_withdrawals
    description: One row per target that is withdrawn now.
    data_tests:
      - grain:
          arguments:
            columns: [kind, target]
            required: [reason]

  - name: stg_candidates
    description: One row per hypothesis or kill as written.
    data_tests:
      - grain:
          arguments:
            columns: [event_id]
            required: [drug_key, disease_key, line]
