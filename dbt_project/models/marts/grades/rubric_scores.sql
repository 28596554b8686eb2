-- One row per arm, 1-5 criterion and kind of rater. Raters are averaged per item first, then the items.
{% set topic = ['ablation_id', 'kind', 'criterion', 'rater_kind'] %}
with items as (
    {% for rater_kind in ['human', 'model'] %}
        select
            {{ arm_columns('members') }},
            items.kind,
            items.criterion,
            '{{ rater_kind }}' as rater_kind,
            items.repeat_id,
            items.{{ rater_kind }}_mean as score,
            {{ 'items.model_mean - items.human_mean' if rater_kind == 'model' else 'cast(null as double)' }} as gap
        from {{ ref('int_graded_items') }} as items
        inner join {{ ref('int_cell_members') }} as members on items.member_id = members.member_id
        where items.scale = 'score'
        {{ 'union all' if loop.first }}
    {% endfor %}
),

arms as (
    select
        {{ arm_columns('items') }},
        items.kind,
        items.criterion,
        items.rater_kind,
        {{ id_of(topic + ['config', 'is_comparator']) }} as row_id,
        items.config = 'full' and not items.is_comparator as is_full,
        count(items.score) as graded_count,
        count(*) - count(items.score) as ungraded_count,
        count(distinct case when items.score is not null then items.repeat_id end) as distinct_count,
        {{ ratio(exact_sum('items.score'), 'count(items.score)') }} as mean_score,
        {{ ratio(exact_sum('items.gap'), 'count(items.gap)') }} as gap_to_people
    from items
    group by {{ arm_columns('items') }}, items.kind, items.criterion, items.rater_kind
    having count(items.score) > 0
),

-- What each distinct pair adds to an arm's error. A pair that many runs or both arms surface is one observation:
-- this gives Welch's standard error where the arms share no pair, and the paired one where they share all.
pulls as (
    select
        arms.row_id,
        items.repeat_id,
        {{ ratio(exact_sum('items.score - arms.mean_score'), 'arms.graded_count') }}
        * sqrt({{ ratio('arms.distinct_count', 'arms.distinct_count - 1') }}) as pull
    from items
    inner join arms on {{ same('items', 'arms', topic + ['config', 'is_comparator']) }}
    where items.score is not null
    group by arms.row_id, items.repeat_id, arms.graded_count, arms.distinct_count
),

spreads as (
    select
        row_id,
        {{ exact_sum('pull * pull') }} as variance
    from pulls
    group by row_id
),

comparisons as (
    select
        arms.row_id,
        full_arms.row_id as full_id,
        full_arms.mean_score as full_score,
        least(arms.distinct_count, full_arms.distinct_count) - 1 as freedom
    from arms
    inner join arms as full_arms on {{ same('arms', 'full_arms', topic) }}
    where full_arms.is_full and not arms.is_full
),

overlaps_with_full as (
    select
        comparisons.row_id,
        {{ exact_sum('own.pull * of_full.pull') }} as covariance
    from comparisons
    inner join pulls as own on comparisons.row_id = own.row_id
    inner join pulls as of_full on comparisons.full_id = of_full.row_id and own.repeat_id = of_full.repeat_id
    group by comparisons.row_id
),

variances as (
    select
        arms.*,
        comparisons.full_score,
        comparisons.freedom,
        own.variance,
        own.variance + of_full.variance - 2 * coalesce(overlaps_with_full.covariance, 0) as difference_variance
    from arms
    inner join spreads as own on arms.row_id = own.row_id
    left join comparisons on arms.row_id = comparisons.row_id
    left join spreads as of_full on comparisons.full_id = of_full.row_id
    left join overlaps_with_full on arms.row_id = overlaps_with_full.row_id
),

-- Scores without any spread give no interval, rather than one of no width.
margins as (
    select
        *,
        full_score - mean_score as difference,
        case when variance > 1e-12 then {{ t_95('distinct_count - 1') }} * sqrt(variance) end as margin,
        case when difference_variance > 1e-12 then {{ t_95('freedom') }} * sqrt(difference_variance) end
            as difference_margin
    from variances
)

select
    {{ arm_columns('margins') }},
    margins.kind,
    margins.criterion,
    margins.rater_kind,
    margins.graded_count,
    margins.ungraded_count,
    margins.distinct_count,
    {{ rounded('mean_score') }} as mean_score,
    {{ rounded('mean_score - margin + greatest(1 - (mean_score - margin), 0)') }} as mean_score_low,
    {{ rounded('mean_score + margin - greatest(mean_score + margin - 5, 0)') }} as mean_score_high,
    {{ rounded('full_score') }} as full_mean_score,
    {{ rounded_difference('difference') }} as difference,
    {{ rounded_difference('difference - difference_margin + greatest(difference_margin - difference - 4, 0)') }}
        as difference_low,
    {{ rounded_difference('difference + difference_margin - greatest(difference_margin + difference - 4, 0)') }}
        as difference_high,
    {{ rounded_difference('gap_to_people') }} as gap_to_people
from margins
order by
    margins.study, margins.ablation_id, margins.kind, margins.criterion, margins.rater_kind, margins.is_full desc,
    margins.config, margins.is_comparator
