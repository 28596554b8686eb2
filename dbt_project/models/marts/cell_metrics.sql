-- One row per cell and gold set. Counts are totals over its runs, rejected ones included.
{% set counts = [
    'surfaced_count', 'killed_count', 'eligible_positive_count', 'rediscovered_count', 'unlabelled_count',
    'planted_negative_count', 'planted_negatives_considered', 'planted_negatives_killed',
    'planted_negatives_surfaced', 'step_count', 'grounded_step_count', 'novelty_violation_count',
] %}
with members as (
    select * from {{ ref('int_cell_members') }}
),

cells as (
    select
        {{ cell_columns('members') }},
        min(runs.gold_version) as gold_version,
        count(runs.run_id) as run_count,
        count(*) filter (where runs.status = 'rejected') as rejected_run_count,
        {% for column in counts %}
            cast(sum(runs.{{ column }}) as bigint) as {{ column }},
        {% endfor %}
        sum(case when runs.novelty_gate_ok is not null then runs.surfaced_count end) as novelty_checked_count,
        count(traced.run_id) as transcript_run_count,
        cast(sum(traced.verified_count) as bigint) as verified_count,
        cast(sum(traced.unverified_count) as bigint) as unverified_count,
        cast(sum(traced.unknown_count) as bigint) as verification_unknown_count,
        {% for name, cost in [('tokens', 'total_tokens'), ('tool_calls', 'tool_calls')] %}
            {{ rounded(ratio(
                'sum(traced.' ~ cost ~ ')', 'sum(case when traced.' ~ cost ~ ' is not null then runs.surfaced_count end)'
            )) }} as {{ name }}_per_surfaced,
        {% endfor %}
        bool_or(traced.is_lower_bound) as is_cost_lower_bound
    from members
    left join {{ ref('run_metrics') }} as runs
        on members.run_id = runs.run_id and members.gold_set is not distinct from runs.gold_set
    left join {{ ref('run_transcript_metrics') }} as traced
        on members.run_id = traced.run_id and members.gold_set is not distinct from traced.gold_set
    group by {{ cell_columns('members') }}
),

transcript_counts as (
    select
        members.cell_id,
        members.gold_set,
        count(*) as transcript_count
    from members
    inner join {{ ref('int_gradable_items') }} as items on members.member_id = items.member_id
    where items.kind = 'transcript'
    group by members.cell_id, members.gold_set
),

-- Raters decide only the pairs on which gold is silent.
graded_fp as (
    select
        members.cell_id,
        members.gold_set,
        count(*) filter (where items.verdict = 'yes') as yes_count,
        count(*) filter (where items.decided_by = 'model') as model_count,
        count(*) as verdict_count
    from members
    inner join {{ ref('int_graded_items') }} as items on members.member_id = items.member_id
    where
        items.kind = 'hypothesis' and items.criterion = 'fp' and items.label = 'unlabelled'
        and items.verdict in ('yes', 'no')
    group by members.cell_id, members.gold_set
),

graded as (
    select
        cells.*,
        coalesce(transcript_counts.transcript_count, 0) as transcript_count,
        coalesce(ve.yes_count, 0) as ve_count,
        coalesce(ve.verdict_count, 0) as ve_verdict_count,
        ve.rate as ve_rate,
        ve.rate_low as ve_rate_low,
        ve.rate_high as ve_rate_high,
        ve.graded_by as ve_graded_by,
        coalesce(cells.planted_negatives_surfaced, 0) + coalesce(graded_fp.yes_count, 0) as fp_count,
        coalesce(cells.surfaced_count - cells.unlabelled_count, 0) + coalesce(graded_fp.verdict_count, 0)
            as fp_verdict_count,
        coalesce(graded_fp.verdict_count, 0) as fp_graded_count,
        {{ graded_by('graded_fp.verdict_count - graded_fp.model_count', 'graded_fp.model_count') }} as fp_graded_by
    from cells
    left join transcript_counts on {{ same_cell('cells', 'transcript_counts') }}
    left join graded_fp on {{ same_cell('cells', 'graded_fp') }}
    left join {{ ref('grade_rates') }} as ve
        on {{ same_cell('cells', 've') }} and ve.kind = 'transcript' and ve.criterion = 've'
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
    {{ rounded(ratio('rediscovered_count + unlabelled_count', 'surfaced_count')) }} as precision_if_unlabelled_true,
    transcript_count,
    ve_count,
    ve_verdict_count,
    ve_rate,
    ve_rate_low,
    ve_rate_high,
    ve_graded_by,
    fp_count,
    fp_verdict_count,
    fp_graded_count,
    {{ replicated_rate_with_interval('fp_rate', 'fp_count', 'fp_verdict_count', 'run_count') }},
    fp_graded_by,
    transcript_run_count,
    verified_count,
    unverified_count,
    verification_unknown_count,
    {{ replicated_rate_with_interval(
        'verified_evidence_rate', 'verified_count', 'verified_count + unverified_count', 'transcript_run_count'
    ) }},
    tokens_per_surfaced,
    tool_calls_per_surfaced,
    is_cost_lower_bound
from graded
order by
    study, version nulls first, model nulls first, cutoff nulls first, disease, config, gold_set nulls first, cell_id
