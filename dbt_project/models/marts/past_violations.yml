models:
  - name: past_violations
    description: >-
      One row per violation that has left the figures, with the run version and gold version that gave it. Overwriting a
      run or changing gold moves a violation here; nothing removes it.
    data_tests:
      - grain:
          arguments:
            columns: [version_id, gold_set, gold_version, gate, event_id]
            required: [gate]
    columns:
      - {name: run_id, data_type: string, description: "{{ doc('run_id') }}"}
      - {name: run_name, data_type: string, description: "{{ doc('run_name') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: version_id, data_type: string, description: "{{ doc('version_id') }}"}
      - name: version_number
        data_type: bigint
        description: The folder's version, from 1.
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - {name: gold_version, data_type: bigint, description: "{{ doc('gold_version') }}"}
      - name: left_because
        data_type: string
        description: "`superseded` (the run was overwritten or relabelled), `withdrawn`, or `gold_changed`."
      - {name: gate, data_type: string, description: "{{ doc('hard_gate') }}"}
      - {name: drug, data_type: string, description: "{{ doc('drug') }}"}
      - name: disease
        data_type: string
        description: The pair's disease. Drug and disease are null for `time_slice`.
      - name: message
        data_type: string
        description: What is wrong.
      - {name: folder, data_type: string, description: "{{ doc('folder') }}"}
      - {name: event_id, data_type: string, description: "{{ doc('event_id') }}"}
      - {name: file, data_type: string, description: "{{ doc('file') }}"}
      - {name: sha256, data_type: string, description: "{{ doc('sha256') }}"}
      - {name: line, data_type: bigint, description: "{{ doc('line') }}"}
      - {name: pointer, data_type: string, description: "{{ doc('pointer') }}"}
