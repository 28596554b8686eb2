-- One row per version of a gold set, with the commits between which it was the latest.
with sightings as (
    select
        name as gold_set,
        version_number as gold_version,
        folder,
        content_id,
        commit_number,
        lead(commit_number) over (partition by folder_id order by commit_number) as next_in_folder,
        lead(commit_number) over (partition by name order by commit_number) as next_of_name
    from {{ source('events', 'folder_versions') }}
    where kind = 'gold'
),

versions as (
    select
        gold_set,
        gold_version,
        max_by(folder, commit_number) as gold_folder,
        max_by(content_id, commit_number) as content_id,
        min(commit_number) as from_commit,
        -- A version ends when its folder holds something else, or when another folder takes its name.
        case
            when bool_and(coalesce(next_in_folder, next_of_name) is not null)
                then max(least(next_in_folder, next_of_name))
        end as until_commit
    from sightings
    group by gold_set, gold_version
),

flagged as (
    select
        versions.*,
        readings.reading_id as gold_reading_id,
        withdrawals.reason as withdrawal_reason,
        withdrawals.target is not null as is_withdrawn,
        versions.until_commit is null and withdrawals.target is null as is_current
    from versions
    inner join {{ ref('stg_readings') }} as readings on versions.content_id = readings.content_id
    left join {{ ref('stg_withdrawals') }} as withdrawals
        on versions.gold_set = withdrawals.target and withdrawals.kind = 'gold'
)

select
    flagged.*,
    gold_sets.is_synthetic,
    flagged.is_current and row_number() over (
        partition by flagged.content_id, flagged.is_current order by flagged.from_commit, flagged.gold_set
    ) > 1 as is_copy
from flagged
inner join {{ source('events', 'gold_sets') }} as gold_sets on flagged.gold_reading_id = gold_sets.reading_id
