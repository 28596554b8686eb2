# dbt runs inside the folder of a new build. The path never changes, so dbt can reuse its parse of the project.
crucible_eval:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: metrics.duckdb
      # While DuckDB runs one model, dbt prepares the next.
      threads: 2
      config_options:
        autoinstall_known_extensions: false
        memory_limit: "{{ env_var('CRUCIBLE_MEMORY_LIMIT', '1GB') }}"
        # A build is flushed once, whole, before it is swapped in.
        fsync_mode: none
        # Analysts on DuckDB 1.4 and later can open the file.
        storage_compatibility_version: v1.4.0
    # The session is started before dbt is, with the master and the output location that the user chose.
    spark:
      type: spark
      method: session
      host: unused
      schema: main
      threads: 4
