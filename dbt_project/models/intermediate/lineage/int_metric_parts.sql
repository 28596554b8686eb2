-- One row per number that has no evidence rows of its own, and set of another number's rows that make it up.

{# The number, the number whose rows it borrows, their role (none for all), and which of their two columns adds to
   its numerator and to its denominator; 'row' counts the rows themselves. #}
{% set parts = [
    ('eligible_positive_count', 'rediscovery_recall', none, 'denominator', none),
    ('rediscovered_count', 'rediscovery_recall', none, 'numerator', none),
    ('precision_if_unlabelled_false', 'rediscovery_recall', 'hit', 'numerator', none),
    ('precision_if_unlabelled_false', 'surfaced_count', none, none, 'numerator'),
    ('precision_if_unlabelled_true', 'rediscovery_recall', 'hit', 'numerator', none),
    ('precision_if_unlabelled_true', 'unlabelled_count', none, 'numerator', none),
    ('precision_if_unlabelled_true', 'surfaced_count', none, none, 'numerator'),
    ('planted_negative_count', 'planted_negative_coverage', none, 'denominator', none),
    ('planted_negatives_considered', 'planted_negative_kill_rate', none, 'denominator', none),
    ('planted_negatives_killed', 'planted_negative_kill_rate', none, 'numerator', none),
    ('step_count', 'groundedness', none, 'denominator', none),
    ('grounded_step_count', 'groundedness', none, 'numerator', none),
    ('novelty_violation_count', 'novelty_gate_ok', 'already_claimed', 'denominator', none),
    ('novelty_violation_count', 'novelty_gate_ok', 'direct_claim', none, none),
    ('kill_count', 'per_gate_kills', none, 'numerator', none),
    ('positive_count', 'mrr', none, 'denominator', none),
    ('positives_left_out', 'mrr', 'left_out', 'denominator', none),
    ('fp_count', 'fp_rate', none, 'numerator', none),
    ('fp_verdict_count', 'fp_rate', none, 'denominator', none),
    ('fp_graded_count', 'fp_rate', 'grade', none, none),
    ('ve_count', 've_rate', none, 'numerator', none),
    ('ve_verdict_count', 've_rate', none, 'denominator', none),
    ('yes_count', 'grade_rates.rate', none, 'numerator', none),
    ('verdict_count', 'grade_rates.rate', none, 'denominator', none),
    ('model_verdict_count', 'grade_rates.rate', 'grade', none, none),
    ('tie_count', 'grade_rates.rate', 'tie', 'row', none),
    ('ungraded_count', 'grade_rates.rate', 'ungraded', 'row', none),
    ('item_count', 'grade_rates.rate', none, 'denominator', none),
    ('item_count', 'grade_rates.rate', 'tie', 'row', none),
    ('item_count', 'grade_rates.rate', 'ungraded', 'row', none),
    ('verification_unknown_count', 'unknown_count', none, 'numerator', none),
    ('transcript_count', 'messages', none, none, none),
    ('transcript_run_count', 'messages', none, none, none),
    ('status', 'gate_violations', none, none, none),
    ('status', 'input_files', none, none, none),
    ('rejected_run_count', 'gate_violations', none, none, none),
    ('gold_version', 'input_files', 'gold_file', none, none),
] %}

{% for metric, evidence_metric, evidence_role, numerator_from, denominator_from in parts %}
    select
        '{{ metric }}' as metric,
        '{{ evidence_metric }}' as evidence_metric,
        nullif('{{ evidence_role or "" }}', '') as evidence_role,
        nullif('{{ numerator_from or "" }}', '') as numerator_from,
        nullif('{{ denominator_from or "" }}', '') as denominator_from
    {% if not loop.last %}union all{% endif %}
{% endfor %}
