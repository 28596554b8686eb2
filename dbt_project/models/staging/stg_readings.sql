-- One row per content: the reading of it that counts, which is the latest.
with ranked as (
    select
        content_id,
        reading_id,
        row_number() over (partition by content_id order by commit_number desc) as recency
    from {{ source('events', 'readings') }}
)

select
    content_id,
    reading_id
from ranked
where recency = 1
