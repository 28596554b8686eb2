models:
  - name: candidate_outcomes
    description: >-
      One row per current run, gold set and pair: what gold says of it and what the run did with it (T1, T2). Gold pairs
      that the run never considered are included.
    data_tests:
      - grain:
          arguments:
            columns: [run_id, gold_set, drug, disease, hypothesis_line, kill_line, gold_line]
            required: [label, outcome]
    columns:
      - {name: run_id, data_type: string, description: "{{ doc('run_id') }}"}
      - {name: run_name, data_type: string, description: "{{ doc('run_name') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - {name: drug, data_type: string, description: "{{ doc('drug') }}"}
      - name: disease
        data_type: string
        description: The pair's disease, as gold spells it where gold knows it.
      - name: short_label
        data_type: string
        description: "The pair as metrics.json lists it: the drug in lower case, with the disease unless it is the run's."
      - name: label
        data_type: string
        description: "`positive` (eligible for this run), `negative` or `unlabelled`."
      - name: unlabelled_because
        data_type: string
        description: "`not_in_gold`, `already_known` or `other_disease`; null for a labelled pair."
      - name: outcome
        data_type: string
        description: "`surfaced` (also if killed as well), `killed`, or `missed` (never considered)."
      - name: killing_gate
        data_type: string
        description: The gate that killed the pair, the first by name if several did; null if none did.
      - name: kill_reason
        data_type: string
        description: The reason that the kill log gives.
      - name: expected_gate
        data_type: string
        description: The gate that gold expects to kill a planted negative.
      - {name: match_rule, data_type: string, description: "{{ doc('match_rule') }}"}
      - name: is_fully_grounded
        data_type: boolean
        description: "T4: whether every step of its chains is grounded; null unless surfaced."
      - name: is_novel
        data_type: boolean
        description: "T5: whether no fragment from up to the cutoff asserts it; null unless surfaced."
      - name: hypothesis_line
        data_type: bigint
        description: Its line in hypotheses.json.
      - name: kill_line
        data_type: bigint
        description: Its line in kill-log.jsonl.
      - name: gold_line
        data_type: bigint
        description: Its line in the gold file.
