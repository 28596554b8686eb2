-- An accepted run must show the figures that the gates demand, and only a run with a violation is rejected.
-- Written with "is distinct from", because a null would pass "!=".
select
    run_id,
    status
from {{ ref('run_metrics') }}
where
    (status = 'rejected') is distinct from (
        run_id in (select violations.run_id from {{ ref('gate_violations') }} as violations)
    )
    or status not in ('accepted', 'rejected', 'comparator', 'no_gold')
    or (
        status = 'accepted' and (
            planted_negatives_surfaced is distinct from 0
            or grounded_step_count is distinct from step_count
            or step_count < surfaced_count
            or novelty_violation_count is distinct from 0
        )
    )
