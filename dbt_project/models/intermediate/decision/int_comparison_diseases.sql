-- One row per ablation, comparator and disease that it or the full arm ran. Only those that both ran are compared.
with arm_diseases as (
    select
        ablation_id,
        config,
        run_disease,
        min(disease) as disease,
        count(*) as run_count
    from {{ ref('int_arm_runs') }}
    group by ablation_id, config, run_disease
),

diseases as (
    select
        arm_diseases.ablation_id,
        protocol.config as comparator,
        arm_diseases.run_disease,
        min(arm_diseases.disease) as disease,
        max(case when arm_diseases.config = 'full' then arm_diseases.run_count end) as full_run_count,
        max(case when arm_diseases.config != 'full' then arm_diseases.run_count end) as comparator_run_count
    from arm_diseases
    cross join {{ protocol_arms() }}
    where protocol.config != 'full' and arm_diseases.config in ('full', protocol.config)
    group by arm_diseases.ablation_id, protocol.config, arm_diseases.run_disease
)

select
    *,
    case
        when full_run_count is null then 'full' when comparator_run_count is null then 'comparator' else 'neither'
    end as lacking,
    row_number() over (
        partition by ablation_id, comparator, full_run_count is null, comparator_run_count is null
        order by disease, run_disease
    ) as disease_rank
from diseases
