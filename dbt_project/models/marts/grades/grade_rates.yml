models:
  - name: grade_rates
    description: >-
      One row per cell, gold set and yes/no criterion that the cell's study uses (T6). The rate is over the graded
      items, and null where none has a verdict. For kills that were sampled by gate, kill_audit has the weighted
      estimate.
    data_tests:
      - grain:
          arguments:
            columns: [cell_id, gold_set, kind, criterion]
            required: [study, criterion, item_count]
    columns:
      - {name: cell_id, data_type: string, description: "{{ doc('cell_id') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: version, data_type: string, description: "{{ doc('version') }}"}
      - {name: model, data_type: string, description: "{{ doc('model') }}"}
      - name: disease
        data_type: string
        description: The cell's disease, as gold spells it where gold knows it.
      - {name: cutoff, data_type: date, description: "{{ doc('cutoff') }}"}
      - {name: is_comparator, data_type: boolean, description: "{{ doc('is_comparator_cell') }}"}
      - {name: is_synthetic, data_type: boolean, description: "{{ doc('is_synthetic') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - {name: ablation_id, data_type: string, description: "{{ doc('ablation_id') }}"}
      - {name: kind, data_type: string, description: "{{ doc('graded_kind') }}"}
      - {name: criterion, data_type: string, description: "{{ doc('criterion') }}"}
      - name: rate
        data_type: double
        description: >-
          yes_count / verdict_count. The interval counts a pair that replicates share, or a sample's epochs, once.
      - {name: rate_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: rate_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: graded_by
        data_type: string
        description: "Whose verdicts the rate rests on: `human`, `model` or `human and model`."
      - name: yes_count
        data_type: bigint
        description: Items whose raters' majority says yes. Where a person graded an item, models have no vote.
      - name: verdict_count
        data_type: bigint
        description: Items with a majority.
      - name: model_verdict_count
        data_type: bigint
        description: Of those, the items that only models graded.
      - name: tie_count
        data_type: bigint
        description: Items whose raters are evenly split.
      - name: ungraded_count
        data_type: bigint
        description: Items without a grade, failed judge calls included.
      - name: item_count
        data_type: bigint
        description: All of the cell's items of this kind.
