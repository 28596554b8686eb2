-- One row per scoring and chain step of a surfaced pair (T4). An empty chain is one ungrounded step.
-- A chain that is written twice for a pair counts once; different chains for one pair all count.
with chains as (
    select
        *,
        row_number() over (
            partition by scoring_id, drug_entity, disease_entity, chain_key order by repeat_number
        ) as chain_rank
    from {{ ref('int_candidates') }}
    -- Kills and the rows of a ranking have no chain.
    where chain_key is not null
),

-- A step that cites several fragments is as sound as its worst citation.
steps as (
    select
        *,
        row_number() over (
            partition by hypothesis_event_id, step_number order by flaw nulls last, fragment_id
        ) as citation_rank
    from {{ ref('int_citations') }}
)

select
    chains.scoring_id,
    chains.drug_entity,
    chains.disease_entity,
    chains.drug,
    chains.disease,
    chains.event_id as hypothesis_event_id,
    coalesce(steps.step_number, 0) as step_number,
    steps.step_number is not null and steps.flaw is null as is_grounded,
    case
        when steps.step_number is null then 'the chain is empty'
        else 'step ' || cast(steps.step_number as string) || ' ' || steps.flaw
    end as flaw,
    coalesce(steps.event_id, chains.event_id) as event_id,
    chains.file,
    chains.sha256,
    coalesce(steps.line, chains.line) as line,
    coalesce(steps.pointer, chains.pointer) as pointer
from chains
left join steps on chains.event_id = steps.hypothesis_event_id and steps.citation_rank = 1
where chains.chain_rank = 1
