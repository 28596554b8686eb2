-- One row per gold content, entity and term or concept that leads to it, with the earliest rule that may use it.
with listed as (
    select
        reading_id as gold_reading_id,
        kind,
        entity,
        entity_name,
        entity_label,
        term,
        case when term_type = 'synonym' then 1 else 0 end as term_rank,
        false as is_shortened
    from {{ source('events', 'gold_terms') }}
),

terms as (
    select * from listed
    union all
    select
        listed.gold_reading_id,
        listed.kind,
        listed.entity,
        listed.entity_name,
        listed.entity_label,
        short_names.short_key as term,
        2 as term_rank,
        true as is_shortened
    from listed
    inner join {{ source('events', 'short_names') }} as short_names
        on listed.gold_reading_id = short_names.reading_id and listed.term = short_names.name_key
    where listed.kind = 'drug' or not short_names.is_desalted
),

concepts as (
    select
        terms.*,
        'vocabulary' as authority,
        'VOCABULARY ' || vocabulary.concept as concept,
        min(vocabulary.concept) over (partition by terms.gold_reading_id, terms.term)
        = max(vocabulary.concept) over (partition by terms.gold_reading_id, terms.term) as is_unambiguous
    from terms
    inner join {{ source('events', 'vocabulary_terms') }} as vocabulary
        on terms.gold_reading_id = vocabulary.reading_id and terms.term = vocabulary.term
    union all
    select
        terms.*,
        'brand_names' as authority,
        'BRAND ' || brands.generic_name as concept,
        true as is_unambiguous
    from terms
    inner join {{ source('events', 'brand_names') }} as brands
        on terms.gold_reading_id = brands.reading_id and terms.term = brands.term
    where terms.kind = 'drug' and {{ may_use_brand_name('terms.gold_reading_id', 'brands') }}
),

entries as (
    select
        terms.*,
        'gold' as authority,
        terms.term as lookup,
        case when terms.is_shortened then 4 else 1 end as rule_number
    from terms
    union all
    select
        gold_reading_id,
        kind,
        entity,
        entity_name,
        entity_label,
        term,
        term_rank,
        is_shortened,
        authority,
        concept as lookup,
        case when authority = 'brand_names' then 5 when is_shortened then 4 else 3 end as rule_number
    from concepts
    where is_unambiguous and (kind = 'drug' or not is_shortened)
)

select
    gold_reading_id,
    kind,
    entity,
    entity_name,
    entity_label,
    authority,
    lookup,
    min(term_rank) as term_rank,
    bool_and(is_shortened) as is_shortened,
    min(rule_number) as rule_number
from entries
group by gold_reading_id, kind, entity, entity_name, entity_label, authority, lookup
