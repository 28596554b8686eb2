-- One row per scoring and written hypothesis, kill or row in a ranking's top k, with the pair that it resolves to.
with resolved as (
    select
        scorings.scoring_id,
        written.is_surfaced,
        written.gate,
        written.kill_reason,
        written.chain_key,
        written.drug as written_drug,
        written.drug_key,
        written.drug_id,
        written.disease as written_disease,
        written.disease_key,
        written.disease_id,
        drugs.entity as drug_entity,
        diseases.entity as disease_entity,
        coalesce(drugs.gold_name, written.drug) as drug,
        coalesce(drugs.gold_label, written.drug_label) as drug_label,
        coalesce(diseases.gold_name, written.disease) as disease,
        coalesce(diseases.gold_label, written.disease_label) as disease_label,
        drugs.rule_number as drug_rule_number,
        diseases.rule_number as disease_rule_number,
        {{ origin('written') }}
    from {{ ref('int_scorings') }} as scorings
    inner join {{ ref('stg_candidates') }} as written on scorings.reading_id = written.reading_id
    {{ join_resolved_pair('written') }}
    -- An earlier gold version only has to say what it rejected, and no kill can break a gate.
    where scorings.is_current_gold or written.is_surfaced

    union all

    select
        ranked.scoring_id,
        ranked.is_surfaced,
        cast(null as string) as gate,
        cast(null as string) as kill_reason,
        cast(null as string) as chain_key,
        ranked.written_drug,
        ranked.drug_key,
        ranked.drug_id,
        ranked.written_disease,
        ranked.disease_key,
        ranked.disease_id,
        ranked.drug_entity,
        ranked.disease_entity,
        ranked.drug,
        ranked.drug_label,
        ranked.disease,
        ranked.disease_label,
        ranked.drug_rule_number,
        ranked.disease_rule_number,
        {{ origin('ranked') }}
    from {{ ref('int_ranked_pairs') }} as ranked
    where ranked.is_surfaced
)

select
    *,
    -- The first row stands for a pair's repeats. Content orders them before position does, so that shuffling the
    -- lines changes nothing but line numbers.
    row_number() over (
        partition by scoring_id, drug_entity, disease_entity, is_surfaced
        order by gate, drug_rule_number, disease_rule_number, drug, disease, kill_reason nulls last, line, event_id
    ) as repeat_number
from resolved
