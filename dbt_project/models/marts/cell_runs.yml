models:
  - name: cell_runs
    description: One row per current run and gold set, with the cell that it is a replicate of.
    data_tests:
      - grain:
          arguments:
            columns: [run_id, gold_set]
            required: [cell_id, ablation_id]
    columns:
      - {name: cell_id, data_type: string, description: "{{ doc('cell_id') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - {name: run_id, data_type: string, description: "{{ doc('run_id') }}"}
      - {name: run_name, data_type: string, description: "{{ doc('run_name') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - name: replicate
        data_type: string
        description: The label from cell.json that tells otherwise equal runs apart.
      - {name: ablation_id, data_type: string, description: "{{ doc('ablation_id') }}"}
