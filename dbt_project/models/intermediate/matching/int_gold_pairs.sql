-- One row per gold content and pair. Of several entries, the one that decides the label stands for them:
-- a planted negative, then a listing as already known, then the earliest date of establishment.
with ranked as (
    select
        *,
        row_number() over (
            partition by reading_id, drug_entity, disease_entity
            order by
                case listed_as when 'negative' then 0 when 'already_known' then 1 else 2 end,
                established_last_date nulls last,
                established_date nulls last,
                expected_gate nulls last,
                line,
                event_id
        ) as entry_rank,
        bool_or(listed_as != 'already_known') over (
            partition by reading_id, drug_entity, disease_entity
        ) as is_labelled,
        bool_or(listed_as = 'already_known') over (
            partition by reading_id, drug_entity, disease_entity
        ) as is_listed_as_known
    from {{ source('events', 'gold_entries') }}
),

entities as (
    select distinct
        reading_id,
        kind,
        entity,
        entity_name,
        entity_label
    from {{ source('events', 'gold_terms') }}
)

select
    ranked.reading_id as gold_reading_id,
    ranked.drug_entity,
    ranked.disease_entity,
    drugs.entity_name as drug,
    drugs.entity_label as drug_label,
    diseases.entity_name as disease,
    diseases.entity_label as disease_label,
    ranked.listed_as,
    ranked.is_labelled,
    ranked.is_listed_as_known,
    ranked.established_date,
    ranked.established_last_date,
    ranked.expected_gate,
    {{ origin('ranked') }}
from ranked
inner join entities as drugs
    on ranked.reading_id = drugs.reading_id and ranked.drug_entity = drugs.entity and drugs.kind = 'drug'
inner join entities as diseases
    on ranked.reading_id = diseases.reading_id and ranked.disease_entity = diseases.entity and diseases.kind = 'disease'
where ranked.entry_rank = 1
