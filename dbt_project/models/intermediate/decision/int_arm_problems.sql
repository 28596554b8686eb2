-- One row per arm, problem and the run or pair that has it.
with runs as (
    select
        members.ablation_id,
        members.config,
        scorings.run_name,
        scorings.reading_id,
        verdicts.status,
        verdicts.failed_gates
    from {{ ref('int_arm_runs') }} as members
    inner join {{ ref('int_scorings') }} as scorings on members.scoring_id = scorings.scoring_id
    inner join {{ ref('int_verdicts') }} as verdicts on scorings.version_id = verdicts.version_id
    where members.is_first_disease
),

raw_diseases as (
    select distinct
        ablation_id,
        run_disease
    from {{ ref('int_arm_runs') }}
    where config = 'raw'
),

universe as (
    select distinct
        ablation_id,
        drug_entity,
        disease_entity
    from {{ ref('int_arm_pairs') }}
    where config = 'raw' and is_considered
),

problems as (
    select
        ablation_id,
        config,
        case status when 'rejected' then 'rejected_run' else 'no_gold' end as topic,
        case status when 'rejected' then 'breaks a hard gate in' else 'could not be checked against gold in' end
            as problem,
        run_name || coalesce(' (' || failed_gates || ')', '') as subject
    from runs
    where status in ('rejected', 'no_gold')

    union distinct

    select
        runs.ablation_id,
        runs.config,
        findings.topic,
        'logs a kill by a gate that it has off in' as problem,
        runs.run_name as subject
    from runs
    inner join {{ ref('int_bundle_findings') }} as findings on runs.reading_id = findings.reading_id
    where findings.topic = 'kill_by_disabled_gate'

    union distinct

    select
        pairs.ablation_id,
        pairs.config,
        'outside_universe' as topic,
        'considered what no raw run did, and so started from other candidates:' as problem,
        pairs.pair as subject
    from {{ ref('int_arm_pairs') }} as pairs
    inner join raw_diseases
        on pairs.ablation_id = raw_diseases.ablation_id and pairs.run_disease = raw_diseases.run_disease
    left join universe
        on
            pairs.ablation_id = universe.ablation_id
            and pairs.drug_entity = universe.drug_entity
            and pairs.disease_entity = universe.disease_entity
    where pairs.label != 'unlabelled' and pairs.is_considered and universe.ablation_id is null
)

select
    *,
    -- A rejected full run is a result, and decides the verdict. Every other problem spoils the comparison.
    config != 'full' or topic != 'rejected_run' as is_invalidating,
    row_number() over (partition by ablation_id, config, topic order by subject) as subject_rank
from problems
