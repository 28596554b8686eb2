-- One row per run version: its status. A run that any of its gold sets rejects is rejected.
with judged as (
    select
        scorings.version_id,
        bool_and(scorings.is_covered or not scorings.is_current_gold) as is_covered,
        {{ sorted_list('case when scorings.is_current_gold then violations.gate end') }} as failed_gates,
        {{ sorted_list('violations.gate') }} as ever_failed_gates,
        {{ sorted_list(
            "case when violations.gate is not null and not scorings.is_current_gold"
            ~ " then scorings.gold_set || ' version ' || cast(scorings.gold_version as string) end"
        ) }} as rejecting_earlier_gold
    from {{ ref('int_scorings') }} as scorings
    left join {{ ref('int_violations') }} as violations on scorings.scoring_id = violations.scoring_id
    group by scorings.version_id
),

verdicts as (
    select
        judged.*,
        runs.is_withdrawn,
        runs.is_current,
        case
            when judged.failed_gates is not null then 'rejected'
            when not judged.is_covered then 'no_gold'
            when runs.is_comparator then 'comparator'
            else 'accepted'
        end as verdict
    from judged
    inner join {{ ref('int_run_versions') }} as runs on judged.version_id = runs.version_id
)

select
    version_id,
    case when is_withdrawn then 'withdrawn' when not is_current then 'superseded' else verdict end as status,
    verdict,
    failed_gates,
    ever_failed_gates,
    rejecting_earlier_gold
from verdicts
