models:
  - name: kill_audit
    description: >-
      One row per arm, kind of rater and gate, and one with the gate `overall` (T6). It takes the graded kills for a
      random sample within each gate, which those that `review` and `judge` draw are.
    config:
      meta:
        rests_on: [kill_grade]
    data_tests:
      - grain:
          arguments:
            columns: [ablation_id, config, is_comparator, rater_kind, gate]
            required: [study, gate, kill_count]
    columns:
      - {name: ablation_id, data_type: string, description: "{{ doc('ablation_id') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: version, data_type: string, description: "{{ doc('version') }}"}
      - {name: model, data_type: string, description: "{{ doc('model') }}"}
      - {name: cutoff, data_type: date, description: "{{ doc('cutoff') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - {name: is_synthetic, data_type: boolean, description: "{{ doc('is_synthetic') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: is_comparator, data_type: boolean, description: "{{ doc('is_comparator_cell') }}"}
      - {name: rater_kind, data_type: string, description: "{{ doc('rater_kind') }}"}
      - name: gate
        data_type: string
        description: The gate that made the kills, or `overall`.
      - name: kill_count
        data_type: bigint
        description: The arm's distinct kills. A pair that one gate killed in several runs is one.
      - name: audited_count
        data_type: bigint
        description: Kills on which the raters have a majority, controls aside.
      - name: correct_count
        data_type: bigint
        description: Of those, the kills that the majority calls correct.
      - name: tie_count
        data_type: bigint
        description: Kills on which the raters are evenly split.
      - name: control_count
        data_type: bigint
        description: >-
          Graded controls: kills of gold positives that were mixed in, and are in no rate of correct kills.
      - name: controls_caught
        data_type: bigint
        description: Controls that the majority calls wrong.
      - name: upheld_by_people
        data_type: bigint
        description: "On a model's row: kills that it graded and that people call correct."
      - name: upheld_by_both
        data_type: bigint
        description: Of those, the kills that the model calls correct.
      - name: overturned_by_people
        data_type: bigint
        description: "On a model's row: kills that it graded and that people call wrong."
      - name: overturned_by_both
        data_type: bigint
        description: Of those, the kills that the model calls wrong.
      - name: effective_count
        data_type: double
        description: The size of a simple random sample that would be as precise. The interval takes it for n.
      - name: correct_kill_rate
        data_type: double
        description: >-
          The share of correct kills. Overall, each gate is weighted by its kill_count, and the rate is null if a gate
          has no audited kill.
      - {name: correct_kill_rate_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: correct_kill_rate_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: forecast_count
        data_type: bigint
        description: "Stated probabilities whose kill has an outcome: the people's verdict, or else gold's."
      - name: brier_score
        data_type: double
        description: The mean squared difference between those probabilities and their outcomes. Lower is better.
      - name: brier_skill
        data_type: double
        description: 1 - brier_score / that of always stating the base rate. Null if all outcomes are alike.
      - name: sensitivity
        data_type: double
        description: upheld_by_both / upheld_by_people.
      - {name: sensitivity_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: sensitivity_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: specificity
        data_type: double
        description: overturned_by_both / overturned_by_people.
      - {name: specificity_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: specificity_high, data_type: double, description: "{{ doc('interval_high') }}"}
