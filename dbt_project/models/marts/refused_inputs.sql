-- One row per refusal, with what has become of the input since.
with turns as (
    select
        event_id,
        kind,
        folder,
        commit_number,
        'refused_again' as outcome
    from {{ source('events', 'refusals') }}
    union all
    select
        event_id,
        kind,
        folder,
        commit_number,
        outcome
    from {{ source('events', 'refusal_ends') }}
),

sequels as (
    select
        event_id,
        lead(outcome) over (partition by kind, folder order by commit_number) as outcome
    from turns
)

select
    refusals.event_id,
    refusals.kind,
    refusals.name,
    case when refusals.kind = 'run' then refusals.name end as run_name,
    refusals.folder,
    refusals.file,
    refusals.line,
    refusals.cause,
    concat_ws(':', concat_ws('/', refusals.folder, refusals.file), cast(refusals.line as string))
    || ': ' || refusals.cause as message,
    coalesce(sequels.outcome, 'open') as outcome,
    sequels.outcome is null as is_open,
    refusals.commit_number,
    refusals.recorded_at
from {{ source('events', 'refusals') }} as refusals
inner join sequels on refusals.event_id = sequels.event_id
order by refusals.commit_number, refusals.folder, refusals.kind
