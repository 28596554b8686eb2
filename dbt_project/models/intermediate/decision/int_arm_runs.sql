-- One row per run in one of the protocol's seven arms, gold set and disease that the run answers for.
with runs as (
    select
        scorings.scoring_id,
        scorings.gold_reading_id,
        scorings.config,
        members.ablation_id,
        members.cell_id,
        diseases.answers_for_all_gold,
        diseases.disease,
        {{ comparable_disease('scorings', 'diseases') }} as disease_key
    from {{ ref('int_scorings') }} as scorings
    inner join {{ ref('cell_runs') }} as members
        on scorings.run_id = members.run_id and scorings.gold_set is not distinct from members.gold_set
    inner join {{ ref('int_run_diseases') }} as diseases on scorings.scoring_id = diseases.scoring_id
    where scorings.is_in_figures and {{ is_protocol_arm('scorings') }}
),

gold_diseases as (
    select distinct
        gold_reading_id,
        disease_entity,
        disease
    from {{ ref('int_gold_pairs') }}
    where is_labelled
),

answering as (
    select
        runs.scoring_id,
        runs.ablation_id,
        runs.config,
        runs.answers_for_all_gold,
        case when runs.answers_for_all_gold then '' else runs.cell_id end as replicate_group,
        coalesce(gold_diseases.disease_entity, runs.disease_key) as run_disease,
        coalesce(gold_diseases.disease, runs.disease) as disease
    from runs
    left join gold_diseases on runs.gold_reading_id = gold_diseases.gold_reading_id and runs.answers_for_all_gold
)

select
    *,
    count(*) over (partition by ablation_id, config, run_disease) as run_count,
    row_number() over (partition by scoring_id order by run_disease) = 1 as is_first_disease
from answering
