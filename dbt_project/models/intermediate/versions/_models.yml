models:
  - name: int_gold_versions
    description: One row per version of a gold set, with the commits between which it was the latest.
    data_tests:
      - grain:
          arguments:
            columns: [gold_set, gold_version]
            required: [gold_reading_id, is_current]

  - name: int_run_versions
    description: One row per version of a run's folder, with its cell.
    data_tests:
      - grain:
          arguments:
            columns: [version_id]
            required: [run_id, is_current, is_comparator]

  - name: int_scorings
    description: One row per run version and gold version that it is scored against; gold is null where none was found.
    data_tests:
      - grain:
          arguments:
            columns: [version_id, gold_set, gold_version]
            required: [scoring_id, is_in_figures]
