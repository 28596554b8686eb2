-- One row per target that is withdrawn now.
with ranked as (
    select
        kind,
        target,
        reason,
        is_undo,
        row_number() over (partition by kind, target order by commit_number desc) as recency
    from {{ source('events', 'withdrawals') }}
)

select
    kind,
    target,
    reason
from ranked
where recency = 1 and not is_undo
