-- One row per scoring and surfaced pair of a bundle, with its T4 and T5 judgements.
with chains as (
    select
        scoring_id,
        drug_entity,
        disease_entity,
        count(*) as step_count,
        count(*) filter (where is_grounded) as grounded_step_count
    from {{ ref('int_chain_steps') }}
    group by scoring_id, drug_entity, disease_entity
),

breached as (
    select distinct
        scoring_id,
        drug_entity,
        disease_entity
    from {{ ref('int_novelty_breaches') }}
)

select
    chains.*,
    chains.grounded_step_count = chains.step_count as is_fully_grounded,
    breached.scoring_id is null as is_novel
from chains
left join breached on {{ same_pair('chains', 'breached') }}
