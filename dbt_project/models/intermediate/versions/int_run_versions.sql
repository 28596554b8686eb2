-- One row per version of a run's folder, with its cell. Of the folders that hold one run now, only one is kept.
with sightings as (
    select
        *,
        min(commit_number) over (partition by folder_id, version_number) as from_commit,
        min(recorded_at) over (partition by folder_id, version_number) as first_recorded_at,
        lead(commit_number) over (partition by folder_id order by commit_number) as until_commit,
        row_number() over (partition by folder_id, version_number order by commit_number desc) as recency
    from {{ source('events', 'folder_versions') }}
    where kind = 'run'
),

latest_sources as (
    select
        reading_id,
        max(snapshot_date) as snapshot_date
    from {{ source('events', 'source_snapshots') }}
    group by reading_id
),

versions as (
    select
        sightings.folder_id || '-' || cast(sightings.version_number as string) as version_id,
        sightings.run_id,
        sightings.name as run_name,
        sightings.folder,
        sightings.version_number,
        sightings.from_commit,
        sightings.until_commit,
        sightings.first_recorded_at as recorded_at,
        readings.reading_id,
        count(*) over (partition by sightings.run_id, sightings.until_commit is null) - 1 as copy_count,
        -- Copies can differ in provenance. The one with the latest source stands for them, so that no copy hides
        -- a failed time slice; otherwise the first to arrive.
        row_number() over (
            partition by sightings.run_id, sightings.until_commit is null
            order by
                latest_sources.snapshot_date desc nulls last, sightings.from_commit, sightings.name, sightings.folder
        ) as copy_number
    from sightings
    inner join {{ ref('stg_readings') }} as readings on sightings.content_id = readings.content_id
    left join latest_sources on readings.reading_id = latest_sources.reading_id
    where sightings.recency = 1
)

select
    versions.version_id,
    versions.run_id,
    versions.run_name,
    versions.folder,
    versions.version_number,
    versions.from_commit,
    versions.until_commit,
    versions.recorded_at,
    versions.reading_id,
    case when versions.until_commit is null then versions.copy_count else 0 end as copy_count,
    coalesce(of_run.reason, of_version.reason) as withdrawal_reason,
    coalesce(of_run.target, of_version.target) is not null as is_withdrawn,
    versions.until_commit is null and coalesce(of_run.target, of_version.target) is null as is_current,
    runs.study,
    runs.config,
    runs.replicate,
    runs.version,
    runs.model,
    runs.disease,
    runs.disease_key,
    coalesce(runs.disease_id, '') as disease_id,
    runs.cutoff,
    runs.is_synthetic,
    rankings.reading_id is not null as is_ranking,
    rankings.top_k,
    runs.config in ('no-G1', 'no-G2', 'no-G3', 'no-G4') as is_leave_out,
    runs.is_declared_comparator
    or runs.config in ('raw', 'tournament-only', 'no-G1', 'no-G2', 'no-G3', 'no-G4') as is_comparator,
    {{ origin('runs') }}
from versions
inner join {{ source('events', 'runs') }} as runs on versions.reading_id = runs.reading_id
left join {{ source('events', 'rankings') }} as rankings on versions.reading_id = rankings.reading_id
left join {{ ref('stg_withdrawals') }} as of_run on versions.run_id = of_run.target and of_run.kind = 'run'
left join {{ ref('stg_withdrawals') }} as of_version
    on versions.version_id = of_version.target and of_version.kind = 'run'
where versions.until_commit is not null or versions.copy_number = 1
