-- One row per current ranking and gold set.
{% set usual_depths = [1, 5, 10, 20] %}

with lists as (
    select
        scorings.scoring_id,
        coalesce(counts.ranked_count, 0) as ranked_count,
        coalesce(counts.dropped_count, 0) as already_known_count
    from {{ ref('int_scorings') }} as scorings
    left join {{ ref('int_ranked_lists') }} as counts on scorings.scoring_id = counts.scoring_id
    where scorings.is_ranking and scorings.is_in_figures
),

sums as (
    select
        scoring_id,
        count(*) filter (where metric = 'mrr') as positive_count,
        count(*) filter (where metric = 'mrr' and role = 'left_out') as left_out_count,
        min(case when role = 'left_out' then {{ pair_text('terms') }} end) as first_left_out,
        sum(numerator) filter (where metric = 'auroc') as won_count,
        sum(denominator) filter (where metric = 'auroc') as contest_count,
        {% for k in usual_depths %}
            cast(coalesce(sum(numerator) filter (where metric = 'hits_at_k' and k = {{ k }}), 0) as bigint)
                as hits_at_{{ k }},
        {% endfor %}
        sum(numerator) filter (where metric = 'mrr') as reciprocal_sum
    from {{ ref('int_ranking_terms') }} as terms
    group by scoring_id
)

select
    {{ run_columns('scorings') }},
    scorings.gold_set,
    lists.ranked_count,
    lists.already_known_count,
    sums.positive_count,
    sums.left_out_count as positives_left_out,
    case when sums.left_out_count = 0 then {{ rounded(ratio('sums.won_count', 'sums.contest_count')) }} end as auroc,
    case
        when sums.positive_count = 0 then 'gold has no eligible positive for this ranking'
        when sums.left_out_count > 0
            then
                'the list leaves out ' || cast(sums.left_out_count as string) || ' of '
                || cast(sums.positive_count as string) || ' positives, such as ' || sums.first_left_out
        when sums.contest_count = 0 then 'the list holds nothing but positives'
    end as auroc_null_reason,
    depths.k as top_k,
    depths.hits_in_top_k,
    {% for rate in ['recall_at_k', 'precision_at_k'] %}
        depths.{{ rate }},
        depths.{{ rate }}_low,
        depths.{{ rate }}_high,
    {% endfor %}
    depths.hits_at_k,
    {% for k in usual_depths %}
        sums.hits_at_{{ k }},
    {% endfor %}
    {{ rounded(ratio('sums.reciprocal_sum', 'sums.positive_count')) }} as mrr
from lists
inner join {{ ref('int_scorings') }} as scorings on lists.scoring_id = scorings.scoring_id
inner join sums on lists.scoring_id = sums.scoring_id
inner join {{ ref('ranking_depths') }} as depths
    on
        scorings.run_id = depths.run_id
        and scorings.gold_set is not distinct from depths.gold_set
        and depths.k = coalesce(scorings.top_k, greatest(lists.ranked_count, 1))
order by scorings.scoring_id
