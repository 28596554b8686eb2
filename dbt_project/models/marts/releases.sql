-- One row per published number. The values are those that were frozen, whatever today's SQL would give.
select
    releases.name as release_name,
    releases.recorded_at as published_at,
    releases.log_position,
    releases.is_failing,
    numbers.mart,
    numbers.row_key,
    numbers.subject,
    numbers.study,
    numbers.run_id,
    numbers.run_name,
    numbers.gold_set,
    numbers.metric,
    numbers.value,
    numbers.text_value
from {{ source('events', 'releases') }} as releases
inner join {{ source('events', 'release_values') }} as numbers on releases.commit_number = numbers.commit_number
order by releases.commit_number, numbers.mart, numbers.subject, numbers.row_key, numbers.metric
