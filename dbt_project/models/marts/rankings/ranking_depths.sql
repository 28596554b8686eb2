-- One row per current ranking, gold set and depth k: the usual depths, and the ranking's own top_k.
with sums as (
    select
        scoring_id,
        k,
        cast(coalesce(sum(numerator) filter (where metric = 'hits_in_top_k'), 0) as bigint) as hit_count,
        cast(coalesce(sum(numerator) filter (where metric = 'hits_at_k'), 0) as bigint) as disease_hit_count,
        cast(coalesce(sum(denominator) filter (where metric = 'recall_at_k'), 0) as bigint) as positive_count,
        cast(sum(denominator) filter (where metric = 'precision_at_k') as bigint) as pair_count
    from {{ ref('int_ranking_terms') }}
    where k > 0
    group by scoring_id, k
)

select
    {{ run_columns('scorings') }},
    scorings.gold_set,
    sums.k,
    sums.hit_count as hits_in_top_k,
    {{ rate_with_interval('recall_at_k', 'sums.hit_count', 'sums.positive_count') }},
    {{ rate_with_interval(
        'precision_at_k', 'sums.hit_count', 'case when sums.positive_count > 0 then sums.pair_count else 0 end'
    ) }},
    sums.disease_hit_count as hits_at_k
from sums
inner join {{ ref('int_scorings') }} as scorings on sums.scoring_id = scorings.scoring_id
order by scorings.scoring_id, sums.k
