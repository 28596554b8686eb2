models:
  - name: gate_violations
    description: >-
      One row per current run, gold set, hard gate and input row that breaks it. What a comparator is excused is not
      here. The hard-gate tests select from this table.
    data_tests:
      - grain:
          arguments:
            columns: [run_id, gold_set, gate, event_id]
            required: [gate, message]
    columns:
      - {name: run_id, data_type: string, description: "{{ doc('run_id') }}"}
      - {name: run_name, data_type: string, description: "{{ doc('run_name') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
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
