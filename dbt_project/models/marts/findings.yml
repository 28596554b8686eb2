models:
  - name: findings
    description: >-
      One row per warning about a current run, gold set, transcript or grade file. The run's columns are null where
      there is no run, and `gold_set` is null for one that needs no gold.
    data_tests:
      - grain:
          arguments:
            columns: [topic, run_id, gold_set, folder, file, line, message]
            required: [message]
    columns:
      - {name: run_id, data_type: string, description: "{{ doc('run_id') }}"}
      - {name: run_name, data_type: string, description: "{{ doc('run_name') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - name: topic
        data_type: string
        description: The kind of finding, such as `near_miss` or `hash_mismatch`.
      - name: message
        data_type: string
        description: What was found.
      - {name: folder, data_type: string, description: "{{ doc('folder') }}"}
      - {name: file, data_type: string, description: "{{ doc('file') }}"}
      - {name: sha256, data_type: string, description: "{{ doc('sha256') }}"}
      - {name: line, data_type: bigint, description: "{{ doc('line') }}"}
