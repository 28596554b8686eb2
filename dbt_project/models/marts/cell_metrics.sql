-- One row per cell and gold set. Counts are totals over its runs, rejected ones included.
{% set counts = [
    'surfaced_count', 'killed_count', 'eligible_positive_count', 'rediscovered_count', 'unlabelled_count',
    'planted_negative_count', 'planted_negatives_considered', 'planted_negatives_killed',
    'planted_negatives_surfaced', 'step_count', 'grounded_step_count', 'novelty_violation_count',
] %}
with cells as (
    select
        members.cell_id,
        members.ablation_id,
        runs.study,
        runs.version,
        runs.model,
        runs.cutoff,
        runs.gold_set,
        runs.is_synthetic,
        runs.config,
        runs.is_comparator,
        runs.gold_version,
        min(runs.disease) as disease,
        count(*) as run_count,
        count(*) filter (where runs.status = 'rejected') as rejected_run_count,
        {% for column in counts %}
            cast(sum(runs.{{ column }}) as bigint) as {{ column }},
        {% endfor %}
        sum(case when runs.novelty_gate_ok is not null then runs.surfaced_count end) as novelty_checked_count
    from {{ ref('cell_runs') }} as members
    inner join {{ ref('run_metrics') }} as runs
        on members.run_id = runs.run_id and members.gold_set is not distinct from runs.gold_set
    group by
        members.cell_id, members.ablation_id, runs.study, runs.version, runs.model, runs.cutoff, runs.gold_set,
        runs.is_synthetic, runs.config, runs.is_comparator, runs.gold_version
)

select
    cell_id,
    study,
    config,
    version,
    model,
    disease,
    cutoff,
    is_comparator,
    is_synthetic,
    gold_set,
    gold_version,
    ablation_id,
    run_count,
    rejected_run_count,
    {% for column in counts %}
        {{ column }},
    {% endfor %}
    {% for name, k, n in [
        ('rediscovery_recall', 'rediscovered_count', 'eligible_positive_count'),
        ('precision', 'rediscovered_count', 'rediscovered_count + planted_negatives_surfaced'),
        ('planted_negative_kill_rate', 'planted_negatives_killed', 'planted_negatives_considered'),
        ('planted_negative_coverage', 'planted_negatives_considered', 'planted_negative_count'),
        ('groundedness', 'grounded_step_count', 'step_count'),
        ('novelty_gate_ok', 'novelty_checked_count - novelty_violation_count', 'novelty_checked_count'),
    ] %}
        {{ replicated_rate_with_interval(name, k, n, 'run_count') }},
    {% endfor %}
    {{ rounded(ratio('rediscovered_count', 'surfaced_count')) }} as precision_if_unlabelled_false,
    {{ rounded(ratio('rediscovered_count + unlabelled_count', 'surfaced_count')) }} as precision_if_unlabelled_true
from cells
order by
    study, version nulls first, model nulls first, cutoff nulls first, disease, config, gold_set nulls first, cell_id
