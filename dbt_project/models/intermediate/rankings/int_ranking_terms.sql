-- One row per scoring of a ranking, measure, depth k and input row, with what it adds to the measure's two sums.
-- The sums are decimals, so that their order cannot change a digit. k is 0 for a measure of the whole list.
with lists as (
    select
        scorings.scoring_id,
        scorings.top_k,
        coalesce(counts.ranked_count, 0) as ranked_count,
        {{ origin('scorings') }}
    from {{ ref('int_scorings') }} as scorings
    left join {{ ref('int_ranked_lists') }} as counts on scorings.scoring_id = counts.scoring_id
    where scorings.is_ranking and scorings.is_in_figures
),

depths as (
    select
        scoring_id,
        coalesce(top_k, greatest(ranked_count, 1)) as k
    from lists
    {% for k in [1, 5, 10, 20, 50, 100, 500, 1000] %}
        union distinct
        select
            scoring_id,
            {{ k }} as k
        from lists
    {% endfor %}
),

positives as (
    select
        positives.*,
        depths.k,
        depths.k = 1 as is_first_depth
    from {{ ref('int_ranked_positives') }} as positives
    inner join depths on positives.scoring_id = depths.scoring_id
)

{% set in_top_k = 'case when place <= k then 1 else 0 end' %}
{% for metric, numerator, denominator, has_depth in [
    ('auroc', 'coalesce(beaten_other_count + tied_other_count * 0.5, 0)', 'coalesce(other_count, 0)', false),
    ('mrr', 'coalesce(' ~ ratio('1', 'place_in_disease') ~ ', 0)', '1', false),
    ('hits_in_top_k', in_top_k, '0', true),
    ('recall_at_k', in_top_k, '1', true),
    ('precision_at_k', in_top_k, '0', true),
    ('hits_at_k', 'case when place_in_disease <= k then 1 else 0 end', '0', true),
] %}
    select
        positives.scoring_id,
        '{{ metric }}' as metric,
        {{ 'positives.k' if has_depth else '0' }} as k,
        case when positives.place is null then 'left_out' else 'ranked_positive' end as role,
        cast({{ numerator }} as decimal(30, 15)) as numerator,
        cast({{ denominator }} as decimal(30, 15)) as denominator,
        positives.drug,
        positives.disease,
        positives.match_rule,
        'place ' || cast(positives.place as string) || ', and ' || cast(positives.place_in_disease as string)
        || ' in its disease' as detail,
        {{ origin('positives') }}
    from positives
    where {{ 'true' if has_depth else 'positives.is_first_depth' }}
    union all
{% endfor %}
select
    lists.scoring_id,
    'precision_at_k' as metric,
    depths.k,
    'list' as role,
    cast(0 as decimal(30, 15)) as numerator,
    cast(least(depths.k, lists.ranked_count) as decimal(30, 15)) as denominator,
    cast(null as string) as drug,
    cast(null as string) as disease,
    cast(null as string) as match_rule,
    'the pairs down to that depth' as detail,
    {{ origin('lists') }}
from lists
inner join depths on lists.scoring_id = depths.scoring_id
