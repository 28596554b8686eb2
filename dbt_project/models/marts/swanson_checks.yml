models:
  - name: swanson_checks
    description: >-
      One row per current run, gold set and Swanson anchor within the run's diseases: a sanity check on T1 that gives no
      status. The origin is the anchor's.
    data_tests:
      - grain:
          arguments:
            columns: [run_id, gold_set, event_id]
            required: [is_surfaced]
    columns:
      - {name: run_id, data_type: string, description: "{{ doc('run_id') }}"}
      - {name: run_name, data_type: string, description: "{{ doc('run_name') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - name: a
        data_type: string
        description: The anchor's intervention.
      - name: b
        data_type: string
        description: Its bridging terms, as gold writes them.
      - name: c
        data_type: string
        description: Its disease.
      - name: discovered
        data_type: string
        description: When or by whom it was discovered, as gold writes it.
      - {name: cutoff, data_type: date, description: "{{ doc('cutoff') }}"}
      - name: is_surfaced
        data_type: boolean
        description: Whether the run surfaced A -> C.
      - name: is_through_b
        data_type: boolean
        description: >-
          Whether a fragment of its chain has a B term, as whole words, in its subject or object; null unless surfaced.
      - name: b_terms_in_chain
        data_type: string
        description: Those terms.
      - name: is_cutoff_before_discovery
        data_type: boolean
        description: Whether the cutoff precedes the year or day of the discovery; null if either is not given.
      - name: hypothesis_line
        data_type: bigint
        description: The hypothesis's line in hypotheses.json.
      - {name: folder, data_type: string, description: "{{ doc('folder') }}"}
      - {name: event_id, data_type: string, description: "{{ doc('event_id') }}"}
      - {name: file, data_type: string, description: "{{ doc('file') }}"}
      - {name: sha256, data_type: string, description: "{{ doc('sha256') }}"}
      - {name: line, data_type: bigint, description: "{{ doc('line') }}"}
      - {name: pointer, data_type: string, description: "{{ doc('pointer') }}"}
