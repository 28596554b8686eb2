models:
  - name: releases
    description: One row per published number, as it was frozen.
    data_tests:
      - grain:
          arguments:
            columns: [release_name, mart, row_key, metric]
            required: [mart, row_key, metric, subject]
    columns:
      - name: release_name
        data_type: string
        description: The name that was given to `publish`.
      - name: published_at
        data_type: string
        description: When it was published, in UTC.
      - name: log_position
        data_type: bigint
        description: The last log commit that the release counts.
      - name: is_failing
        data_type: boolean
        description: Whether it was published with --with-failures although something blocked it.
      - name: mart
        data_type: string
        description: The mart that held the number.
      - name: row_key
        data_type: string
        description: The values of that mart's grain, as a JSON array.
      - name: subject
        data_type: string
        description: The row in words, such as a run's name and its gold set.
      - name: study
        data_type: string
        description: The row's study; null in a mart without one.
      - name: run_id
        data_type: string
        description: The row's run; null in a mart that is not about single runs.
      - name: run_name
        data_type: string
        description: That run's name.
      - name: gold_set
        data_type: string
        description: The row's gold set; null in a mart without one.
      - name: metric
        data_type: string
        description: The mart's column.
      - name: value
        data_type: double
        description: The number; null if it was null, or is not a number.
      - name: text_value
        data_type: string
        description: A status, a verdict, `true` or `false`; null for a number.
