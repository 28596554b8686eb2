-- The rankings' numbers, and those that `explain` builds from other numbers' rows, must come out again from those rows.
{# Mart, the SQL for a row's key, its rates and its counts. #}
{% set figures = [
    ('run_metrics', "''", ['precision_if_unlabelled_false', 'precision_if_unlabelled_true'], [
        'eligible_positive_count', 'rediscovered_count', 'planted_negative_count', 'planted_negatives_considered',
        'planted_negatives_killed', 'step_count', 'grounded_step_count', 'novelty_violation_count',
    ]),
    ('gate_kills', "'.' || gate", [], ['negatives_killed', 'positives_killed', 'unlabelled_killed']),
    ('ranking_metrics', "''", ['auroc', 'mrr', 'recall_at_k', 'precision_at_k'], [
        'ranked_count', 'already_known_count', 'positive_count', 'positives_left_out', 'hits_in_top_k', 'hits_at_k',
        'hits_at_1', 'hits_at_5', 'hits_at_10', 'hits_at_20',
    ]),
    ('ranking_depths', "'.' || cast(k as string)", ['recall_at_k', 'precision_at_k'], ['hits_in_top_k', 'hits_at_k']),
] %}

with stated as (
    {% for mart, key, rates, counts in figures %}
        {% for metric in rates + counts %}
            select
                run_id,
                coalesce(gold_set, '') as gold_set,
                '{{ metric }}' || {{ key }} as metric,
                cast({{ metric }} as double) as stated_value,
                {{ 'true' if metric in rates else 'false' }} as is_rate
            from {{ ref(mart) }}
            {{ 'union all' if not loop.last }}
        {% endfor %}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

own_rows as (
    {% for mart in ['metric_evidence', 'ranking_evidence', 'supplementary_evidence'] %}
        select
            run_id,
            coalesce(gold_set, '') as gold_set,
            {{ "case when role = 'killed' then metric || '.' || detail else metric end"
                if mart == 'supplementary_evidence' else 'metric' }} as metric,
            role,
            cast(numerator as double) as numerator,
            cast(denominator as double) as denominator
        from {{ ref(mart) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

all_rows as (
    select * from own_rows
    union all
    select
        own_rows.run_id,
        own_rows.gold_set,
        parts.metric,
        own_rows.role,
        case parts.numerator_from
            when 'numerator' then own_rows.numerator when 'denominator' then own_rows.denominator else 0
        end as numerator,
        case parts.denominator_from
            when 'numerator' then own_rows.numerator when 'denominator' then own_rows.denominator else 0
        end as denominator
    from own_rows
    inner join {{ ref('int_metric_parts') }} as parts
        on own_rows.metric = parts.evidence_metric and own_rows.role = coalesce(parts.evidence_role, own_rows.role)
),

summed as (
    select
        run_id,
        gold_set,
        metric,
        sum(numerator) as numerator,
        sum(denominator) as denominator,
        bool_or(role = 'left_out') as has_left_out,
        bool_and(role = 'list') as has_no_positive
    from all_rows
    group by run_id, gold_set, metric
),

recomputed as (
    select
        stated.*,
        case
            when not stated.is_rate then coalesce(summed.numerator, 0)
            when stated.metric = 'auroc' and summed.has_left_out or summed.has_no_positive then null
            else {{ ratio('summed.numerator', 'summed.denominator') }}
        end as recomputed_value
    from stated
    left join summed
        on stated.run_id = summed.run_id and stated.gold_set = summed.gold_set and stated.metric = summed.metric
)

-- A stated rate is rounded to six decimals, and a sum of doubles may be off in its last digits.
select * from recomputed
where not coalesce(abs(stated_value - recomputed_value) < 5.01e-7, stated_value is null and recomputed_value is null)
