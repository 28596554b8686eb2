-- One row per scoring, pair and gate that killed it, however often the kill was written.
with ranked as (
    select
        *,
        row_number() over (
            partition by scoring_id, drug_entity, disease_entity, gate order by repeat_number
        ) as kill_rank
    from {{ ref('int_candidates') }}
    where not is_surfaced
)

select
    ranked.scoring_id,
    ranked.drug_entity,
    ranked.disease_entity,
    ranked.gate,
    pairs.drug,
    pairs.disease,
    pairs.label,
    pairs.match_rule,
    pairs.expected_gate,
    {{ origin('ranked') }}
from ranked
inner join {{ ref('int_pairs') }} as pairs on {{ same_pair('ranked', 'pairs') }}
where ranked.kill_rank = 1
