-- One row per study, run version and reason for which `publish` refuses that study.
with versions as (
    select
        *,
        substr(version_id, 1, length(version_id) - length(cast(version_number as string)) - 1) as folder_id
    from {{ ref('run_history') }}
),

-- A rejection follows its folder, so that relabelling a run sheds it neither from the old study nor the new.
folder_studies as (
    select distinct
        folder_id,
        study
    from versions
),

hash_mismatches as (
    select
        run_id,
        {{ sorted_list('message') }} as message
    from {{ ref('findings') }}
    where topic = 'hash_mismatch'
    group by run_id
),

blockers as (
    select
        versions.study,
        versions.version_id,
        'hard_gate' as reason,
        'fails ' || verdicts.failed_gates as message
    from versions
    inner join {{ ref('int_verdicts') }} as verdicts on versions.version_id = verdicts.version_id
    where versions.status = 'rejected'

    union all

    select
        study,
        version_id,
        'no_gold' as reason,
        'no gold set covers it, so planted negatives were not checked' as message
    from versions
    where status = 'no_gold'

    union all

    select
        versions.study,
        versions.version_id,
        'hash_mismatch' as reason,
        hash_mismatches.message
    from versions
    inner join hash_mismatches on versions.run_id = hash_mismatches.run_id
    where versions.status not in ('superseded', 'withdrawn')

    union all

    select
        folder_studies.study,
        versions.version_id,
        'overwritten_rejection' as reason,
        'failed ' || versions.failed_gates || ', and was then overwritten or relabelled' as message
    from versions
    inner join folder_studies on versions.folder_id = folder_studies.folder_id
    where versions.status = 'superseded' and versions.was_rejected
)

select
    blockers.study,
    versions.run_id,
    versions.run_name,
    blockers.version_id,
    versions.version_number,
    versions.folder,
    blockers.reason,
    blockers.message
from blockers
inner join versions on blockers.version_id = versions.version_id
order by blockers.study, versions.run_name, blockers.version_id, blockers.reason
