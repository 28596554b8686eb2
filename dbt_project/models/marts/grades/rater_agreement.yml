models:
  - name: rater_agreement
    description: >-
      One row per study, criterion and two raters who graded the same items (T6). A model comes first, then the order
      is by name. A kappa or alpha is null where all grades are equal.
    config:
      meta:
        rests_on: [grade]
    data_tests:
      - grain:
          arguments:
            columns: [study, is_synthetic, kind, criterion, rater_a, rater_b, rater_a_kind, rater_b_kind]
            required: [rater_a, rater_b, item_count]
    columns:
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: is_synthetic, data_type: boolean, description: "{{ doc('is_synthetic') }}"}
      - {name: kind, data_type: string, description: "{{ doc('graded_kind') }}"}
      - {name: criterion, data_type: string, description: "{{ doc('criterion') }}"}
      - name: scale
        data_type: string
        description: "`score` (1 to 5), `yes_no` or `category`."
      - name: rater_a
        data_type: string
        description: One rater.
      - name: rater_a_kind
        data_type: string
        description: "`human` or `model`."
      - name: rater_b
        data_type: string
        description: The other rater.
      - name: rater_b_kind
        data_type: string
        description: "`human` or `model`."
      - name: item_count
        data_type: bigint
        description: Items that both graded. A blinded item counts once, however many runs it stands for.
      - name: agreement
        data_type: double
        description: The share of those items on which they gave the same grade.
      - {name: agreement_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: agreement_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: cohen_kappa
        data_type: double
        description: Cohen's kappa, unweighted.
      - name: linear_kappa
        data_type: double
        description: Kappa with linear weights. Null for categories.
      - name: weighted_kappa
        data_type: double
        description: Kappa with quadratic weights. Null for categories.
      - name: mean_gap
        data_type: double
        description: The mean of rater_a's grade less rater_b's, where yes is 1 and no is 0.
      - name: krippendorff_alpha
        data_type: double
        description: >-
          Over all people who graded the criterion, and so the same on each of its rows: ordinal for scores, and
          otherwise nominal. Null without two people.
      - name: reliability
        data_type: string
        description: "`reliable` from an alpha of 0.8, `tentative` from 0.667, and else `unreliable`."
      - name: alpha_nominal
        data_type: double
        description: Alpha with all differences alike.
      - name: alpha_ordinal
        data_type: double
        description: Alpha on ranks. Only for scores.
      - name: alpha_interval
        data_type: double
        description: Alpha on squared differences. Only for scores.
