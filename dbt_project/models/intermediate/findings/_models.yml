models:
  - name: int_bundle_findings
    description: One row per oddity of a bundle that needs no gold to see.
    data_tests:
      - grain:
          arguments:
            columns: [reading_id, topic, file, line, message]
            required: [message]

  - name: int_pair_findings
    description: One row per scoring and oddity in what became of its pairs.
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id, topic, file, line, message]
            required: [message]

  - name: int_name_findings
    description: One row per scoring, candidate and doubt about one of its names.
    data_tests:
      - grain:
          arguments:
            columns: [scoring_id, topic, file, message]
            required: [message]

  - name: int_run_findings
    description: One row per warning that a run and its gold give by themselves. These are the ones that `score` prints.
    data_tests:
      - grain:
          arguments:
            columns: [topic, run_id, gold_set, folder, file, line, message]
            required: [message]
