-- One row per reading of a transcript, spilled result or grade file that counts now. A file that grew has several.
with readings as (
    select
        series_id,
        reading_id,
        min(commit_number) as reading_commit
    from {{ source('events', 'attachment_versions') }}
    group by series_id, reading_id
)

select
    readings.reading_id,
    readings.reading_commit,
    files.file_id as attachment_id,
    files.role,
    files.format,
    files.name,
    files.folder,
    files.file,
    files.sha256,
    files.from_commit as commit_number,
    files.recorded_at,
    files.run_folder_id,
    runs.run_id
from {{ ref('file_history') }} as files
inner join readings on files.series_id = readings.series_id
left join {{ ref('int_run_versions') }} as runs on files.run_id = runs.run_id and runs.is_current
where files.status = 'current'
