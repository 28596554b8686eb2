-- One row per scoring of a ranking: its counts. `remainder_count` is of the surfaced pairs that are not itemised.
select
    scoring_id,
    cast(sum(row_count) as bigint) as row_count,
    count(place) as ranked_count,
    count(*) filter (where is_dropped) as dropped_count,
    count(*) filter (where is_surfaced and not is_itemised) as remainder_count
from {{ ref('int_ranked_places') }}
group by scoring_id
