models:
  - name: gate_kills
    description: One row per current run, gold set and gate that killed anything (T2). A gate without kills has no row.
    data_tests:
      - grain:
          arguments:
            columns: [run_id, gold_set, gate]
            required: [gate]
    columns:
      - {name: run_id, data_type: string, description: "{{ doc('run_id') }}"}
      - {name: run_name, data_type: string, description: "{{ doc('run_name') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - name: gate
        data_type: string
        description: "`G1` to `G4`, or any other gate under its own name."
      - name: kill_count
        data_type: bigint
        description: "Distinct pairs that the gate killed: `per_gate_kills` in metrics.json."
      - name: negatives_killed
        data_type: bigint
        description: "What the gate earned: planted negatives among them."
      - name: positives_killed
        data_type: bigint
        description: "What the gate cost: eligible positives among them."
      - name: unlabelled_killed
        data_type: bigint
        description: The rest.
