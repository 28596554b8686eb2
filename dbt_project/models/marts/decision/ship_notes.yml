models:
  - name: ship_notes
    description: One row per remark that belongs beside a verdict (T3).
    config:
      meta:
        holds: listing
    data_tests:
      - grain:
          arguments:
            columns: [study, ablation_id, topic, message]
            required: [message]
    columns:
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - name: ablation_id
        data_type: string
        description: The ablation; null for a remark on the whole study.
      - name: topic
        data_type: string
        description: >-
          `synthetic`, `diseases`, `few_runs`, `rejected_run`, `no_gold`, `kill_by_disabled_gate`, `outside_universe`,
          `left_out_rejection`, `withdrawn_run`, `depends_on_left_out`, `not_compared`, `margin`, or the topic of a
          finding that casts doubt on a run.
      - name: message
        data_type: string
        description: The remark.
