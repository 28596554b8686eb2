-- One row per study: the worst verdict of its ablations, and what it would be had no rejection left the figures.
with studies as (
    select
        study,
        case
            when bool_or(verdict = 'do_not_ship') then 'do_not_ship'
            when bool_and(verdict = 'ship') then 'ship'
            else 'not_enough_evidence'
        end as verdict,
        bool_and(protocol_gate_passed) as protocol_gate_passed,
        min(recall_margin) as recall_margin,
        bool_or(is_synthetic) as is_synthetic,
        count(*) as ablation_count
    from {{ ref('ship_verdicts') }}
    group by study
),

left_out as (
    select * from {{ ref('int_left_out_runs') }}
),

rejections as (
    select
        study,
        count(distinct case when failed_gates is not null then version_id end) as rejection_count,
        bool_or(is_rejected_arm) as has_rejected_arm
    from left_out
    group by study
),

-- Counted again, a rejected full run would forbid shipping, and a rejected comparator would void its comparisons.
still_forbidden as (
    select study from left_out
    where is_rejected_arm and config = 'full'
    union distinct
    select study from {{ ref('ablation_arms') }}
    where status = 'rejected'
    union distinct
    select conditions.study
    from {{ ref('ship_conditions') }} as conditions
    left join left_out
        on
            conditions.ablation_id = left_out.ablation_id
            and conditions.comparator = left_out.config
            and left_out.is_rejected_arm
    where conditions.status = 'refuted' and left_out.version_id is null
),

decided as (
    select
        studies.*,
        coalesce(rejections.rejection_count, 0) as left_out_rejection_count,
        case
            when still_forbidden.study is not null then 'do_not_ship'
            when rejections.has_rejected_arm then 'not_enough_evidence'
            else studies.verdict
        end as verdict_with_left_out
    from studies
    left join rejections on studies.study = rejections.study
    left join still_forbidden on studies.study = still_forbidden.study
)

select
    study,
    verdict,
    protocol_gate_passed,
    recall_margin,
    is_synthetic,
    ablation_count,
    left_out_rejection_count,
    verdict_with_left_out,
    verdict_with_left_out != verdict as depends_on_left_out
from decided
order by study
