models:
  - name: ablation_deltas
    description: >-
      One row per ablation and comparator (T3): the full arm minus the comparator, paired on the gold pairs of the
      diseases that both ran. Figures are null where an arm is missing or a denominator is empty.
    config:
      meta:
        rests_on: [rediscovery_recall, precision]
    data_tests:
      - grain:
          arguments:
            columns: [ablation_id, comparator]
            required: [status]
    columns:
      - {name: ablation_id, data_type: string, description: "{{ doc('ablation_id') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: version, data_type: string, description: "{{ doc('version') }}"}
      - {name: model, data_type: string, description: "{{ doc('model') }}"}
      - {name: cutoff, data_type: date, description: "{{ doc('cutoff') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - {name: is_synthetic, data_type: boolean, description: "{{ doc('is_synthetic') }}"}
      - name: comparator
        data_type: string
        description: "`raw`, `tournament-only`, or `no-G1` to `no-G4`."
      - name: status
        data_type: string
        description: >-
          `valid`; `missing_arm`; `missing_disease` (one arm ran diseases that the other did not); or `invalid_arm`,
          whose figures decide nothing (see ablation_arms).
      - name: disease_count
        data_type: bigint
        description: The diseases that both arms ran.
      - name: diseases
        data_type: string
        description: Their names, up to ten.
      - name: diseases_without_full
        data_type: string
        description: Diseases that only the comparator ran, up to ten.
      - name: diseases_without_comparator
        data_type: string
        description: Diseases that only the full arm ran, up to ten.
      - name: positive_count
        data_type: bigint
        description: Eligible positives in the comparison.
      - name: negative_count
        data_type: bigint
        description: Planted negatives in the comparison.
      - name: full_negatives_surfaced
        data_type: double
        description: The sum, over negatives, of the share of the full arm's runs that surfaced each.
      - name: comparator_negatives_surfaced
        data_type: double
        description: The same for the comparator.
      - name: full_precision
        data_type: double
        description: The full arm's precision on these pairs.
      - name: comparator_precision
        data_type: double
        description: The comparator's precision on these pairs.
      - name: precision_delta
        data_type: double
        description: full_precision - comparator_precision.
      - name: precision_delta_low
        data_type: double
        description: The lower end of its 95% interval, by the paired delta method with six pseudo-pairs.
      - name: precision_delta_high
        data_type: double
        description: The upper end of that interval.
      - name: precision_delta_refuting_high
        data_type: double
        description: The upper end with z = 2.734369, which allows for eight chances to refute.
      - name: precision_delta_standard_error
        data_type: double
        description: Its standard error without the pseudo-pairs, for comparison with other tools.
      - name: full_recall
        data_type: double
        description: The full arm's recall on these pairs.
      - name: comparator_recall
        data_type: double
        description: The comparator's recall on these pairs.
      - name: recall_delta
        data_type: double
        description: full_recall - comparator_recall.
      - name: recall_delta_low
        data_type: double
        description: The lower end of its 95% Tango interval, widened by run_variance.
      - name: recall_delta_high
        data_type: double
        description: The upper end of that interval.
      - name: recall_delta_refuting_high
        data_type: double
        description: The upper end with z = 2.734369, which allows for eight chances to refute.
      - name: replicate_factor
        data_type: double
        description: What the replicates multiply the number of positives by, from 1 to the smallest run count.
      - name: run_variance
        data_type: double
        description: The variance of recall_delta from run to run. A disease with one run adds nothing to it.
      - name: is_run_variance_measured
        data_type: boolean
        description: Whether both arms have at least two runs of every disease.
