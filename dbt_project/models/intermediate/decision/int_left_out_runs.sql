-- One row per run version that was withdrawn, or whose rejection has left the figures, and ablation that it was in.
with left_out as (
    select
        scorings.*,
        {{ ablation_id('scorings') }} as ablation_id,
        verdicts.ever_failed_gates as failed_gates,
        case
            when scorings.is_withdrawn then 'withdrawn: ' || coalesce(scorings.withdrawal_reason, 'no reason given')
            when not scorings.is_current then 'overwritten or relabelled'
            else 'scored against other gold'
        end as left_because
    from {{ ref('int_scorings') }} as scorings
    inner join {{ ref('int_verdicts') }} as verdicts on scorings.version_id = verdicts.version_id
    where scorings.is_withdrawn or (verdicts.ever_failed_gates is not null and verdicts.status != 'rejected')
)

select distinct
    left_out.version_id,
    left_out.ablation_id,
    {{ run_columns('left_out') }},
    left_out.version_number,
    left_out.failed_gates,
    left_out.left_because,
    left_out.failed_gates is not null and {{ is_protocol_arm('left_out') }} as is_rejected_arm
from left_out
