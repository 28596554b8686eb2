-- One row per version of a transcript, spilled result or grade file.
with sightings as (
    select
        *,
        min(commit_number) over (partition by attachment_id, version_number) as from_commit,
        min(recorded_at) over (partition by attachment_id, version_number) as first_recorded_at,
        max(version_number) over (partition by attachment_id) as last_version_number,
        row_number() over (partition by attachment_id, version_number order by commit_number desc) as recency
    from {{ source('events', 'attachment_versions') }}
),

-- A file belongs to the run that its folder holds now.
run_folders as (
    select
        folder_id,
        run_id,
        name as run_name,
        row_number() over (partition by folder_id order by commit_number desc) as recency
    from {{ source('events', 'folder_versions') }}
    where kind = 'run'
)

select
    sightings.attachment_id as file_id,
    sightings.version_number,
    case when sightings.format = 'grades' then 'grades' else 'transcript' end as kind,
    sightings.name,
    case
        when sightings.version_number < sightings.last_version_number then 'superseded'
        when withdrawals.target is not null then 'withdrawn'
        when sightings.is_removed then 'removed'
        else 'current'
    end as status,
    withdrawals.reason as withdrawal_reason,
    run_folders.run_id,
    run_folders.run_name,
    sightings.role,
    sightings.format,
    sightings.folder,
    sightings.file,
    sightings.sha256,
    sightings.byte_count,
    sightings.other_record_count,
    sightings.unparsable_line_count,
    sightings.first_unparsable_line,
    sightings.from_commit,
    sightings.first_recorded_at as recorded_at,
    sightings.run_folder_id,
    sightings.series_id
from sightings
left join run_folders on sightings.run_folder_id = run_folders.folder_id and run_folders.recency = 1
left join {{ ref('stg_withdrawals') }} as withdrawals
    on sightings.attachment_id = withdrawals.target and withdrawals.kind = 'file'
where sightings.recency = 1
order by sightings.name, sightings.attachment_id, sightings.version_number
