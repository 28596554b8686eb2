-- One row per version of a gold set, current or not.
with counts as (
    select
        gold_reading_id,
        count(*) filter (where listed_as = 'positive') as positive_count,
        count(*) filter (where listed_as = 'negative') as negative_count,
        {{ sorted_list('case when is_labelled then disease end') }} as diseases
    from {{ ref('int_gold_pairs') }}
    group by gold_reading_id
)

select
    gold.gold_set,
    gold.gold_version,
    gold.gold_folder as folder,
    gold.content_id,
    case
        when gold.is_withdrawn then 'withdrawn'
        when not gold.is_current then 'superseded'
        when gold.is_copy then 'copy'
        else 'current'
    end as status,
    gold.is_synthetic,
    coalesce(counts.positive_count, 0) as positive_count,
    coalesce(counts.negative_count, 0) as negative_count,
    counts.diseases,
    gold.withdrawal_reason,
    gold.from_commit,
    gold.until_commit
from {{ ref('int_gold_versions') }} as gold
left join counts on gold.gold_reading_id = counts.gold_reading_id
order by gold.gold_set, gold.gold_version
