-- One row per version of a run's folder, current or not.
select
    {{ run_columns('runs') }},
    runs.version_id,
    runs.version_number,
    runs.folder,
    verdicts.status,
    verdicts.verdict,
    verdicts.ever_failed_gates is not null as was_rejected,
    verdicts.ever_failed_gates as failed_gates,
    verdicts.rejecting_earlier_gold,
    runs.withdrawal_reason,
    runs.copy_count,
    runs.from_commit,
    runs.until_commit,
    runs.recorded_at
from {{ ref('int_run_versions') }} as runs
inner join {{ ref('int_verdicts') }} as verdicts on runs.version_id = verdicts.version_id
order by runs.run_name, runs.from_commit, runs.version_id
