-- One row per remark that belongs beside a verdict. Those on a whole study have no ablation.
with arms as (
    select * from {{ ref('ablation_arms') }}
),

diseases as (
    select
        ablation_id,
        min(disease) as disease,
        row_number() over (partition by ablation_id order by min(disease), run_disease) as disease_rank
    from {{ ref('int_arm_runs') }}
    where config = 'full'
    group by ablation_id, run_disease
),

on_ablations as (
    select
        arms.ablation_id,
        'synthetic' as topic,
        case when arms.is_synthetic then 'The runs are' else 'The gold set is' end
        || ' synthetic, so the verdict says nothing about a real system.' as message
    from arms
    left join {{ ref('int_gold_versions') }} as gold
        on arms.gold_set = gold.gold_set and arms.gold_version = gold.gold_version
    where arms.config = 'full' and (arms.is_synthetic or gold.is_synthetic)

    union all

    select
        ablation_id,
        'diseases' as topic,
        'The intervals speak for the diseases tested, not for diseases in general: '
        || {{ first_names('disease', 'disease_rank') }} || '.' as message
    from diseases
    group by ablation_id

    union all

    select
        ablation_id,
        'few_runs' as topic,
        case
            when fewest_replicates = 1 then 'Run-to-run variance was not measured where a disease has one run'
            else 'Run-to-run variance rests on only ' || cast(fewest_replicates as string) || ' runs of a disease'
        end || ' (' || {{ sorted_list('config') }} || '); make 5 of each.' as message
    from arms
    where fewest_replicates < 5
    group by ablation_id, fewest_replicates

    union all

    select
        ablation_id,
        topic,
        config || ' ' || problem || ' ' || subject as message
    from {{ ref('int_arm_problems') }}

    union all

    select
        runs.ablation_id,
        findings.topic,
        scorings.run_name || ': ' || findings.message as message
    from {{ ref('int_arm_runs') }} as runs
    inner join {{ ref('int_scorings') }} as scorings on runs.scoring_id = scorings.scoring_id
    inner join {{ ref('findings') }} as findings on scorings.run_id = findings.run_id
    where runs.is_first_disease and findings.topic in ('gate_order_conflict', 'hash_mismatch', 'newer_files_refused')
),

on_studies as (
    select
        study,
        case when failed_gates is null then 'withdrawn_run' else 'left_out_rejection' end as topic,
        run_name || ' (' || config || ', version ' || cast(version_number as string) || ', id ' || run_id || ') was '
        || coalesce('rejected (' || failed_gates || '), then ', '') || left_because as message
    from {{ ref('int_left_out_runs') }}

    union all

    select
        study,
        'depends_on_left_out' as topic,
        'The verdict depends on leaving rejected runs out. With them it would be: '
        || replace(verdict_with_left_out, '_', ' ') || '.' as message
    from {{ ref('ship_decisions') }}
    where depends_on_left_out

    union all

    select
        cells.study,
        'not_compared' as topic,
        cast(sum(cells.run_count) as string) || ' scoring(s) of the config ' || cells.config
        || ' are in none of the seven arms, and play no part in the verdict; '
        || cast(sum(cells.rejected_run_count) as string) || ' of them are rejected.' as message
    from {{ ref('cell_metrics') }} as cells
    where not {{ is_protocol_arm('cells') }}
    group by cells.study, cells.config

    union all

    select
        study,
        'margin' as topic,
        'At ' || recorded_at || ', with results at hand, the recall margin was changed from '
        || cast(lag(recall_margin, 1, {{ default_recall_margin() }}) over (
            partition by study order by commit_number
        ) as string) || ' to ' || cast(recall_margin as string) || '.' as message
    from {{ source('events', 'recall_margins') }}
),

notes as (
    select
        arms.study,
        on_ablations.*
    from on_ablations
    inner join arms on on_ablations.ablation_id = arms.ablation_id and arms.config = 'full'
    union distinct
    select
        study,
        cast(null as string) as ablation_id,
        topic,
        message
    from on_studies
)

select
    study,
    ablation_id,
    topic,
    message
from notes
order by study, ablation_id nulls last, topic, message
