-- One row per mention and gold content that knows it: the entity that the first fitting rule gives.
-- A rule fits if its nearest terms point at exactly one entity. So a mention that is itself a gold name is that
-- entity whatever id it carries, and an id that a model gave to two gold names matches neither.
with listed_terms as (
    select
        reading_id as gold_reading_id,
        kind,
        term,
        term_type,
        entity,
        entity_name,
        entity_label
    from {{ source('events', 'gold_terms') }}
),

gold_terms as (
    select
        gold_reading_id,
        kind,
        term,
        entity,
        entity_name,
        entity_label,
        case when term_type = 'synonym' then 1 else 0 end as term_rank,
        false as is_shortened
    from listed_terms
    union all
    select
        listed_terms.gold_reading_id,
        listed_terms.kind,
        short_names.short_key as term,
        listed_terms.entity,
        listed_terms.entity_name,
        listed_terms.entity_label,
        2 as term_rank,
        true as is_shortened
    from listed_terms
    inner join {{ source('events', 'short_names') }} as short_names
        on listed_terms.gold_reading_id = short_names.reading_id and listed_terms.term = short_names.name_key
    where listed_terms.kind = 'drug' or not short_names.is_desalted
),

hits as (
    select
        aliases.mention_id,
        gold_terms.gold_reading_id,
        gold_terms.entity,
        gold_terms.entity_name,
        gold_terms.entity_label,
        case when gold_terms.is_shortened then 4 else aliases.rule_number end as rule_number,
        aliases.dropped_length,
        aliases.steps,
        gold_terms.term_rank
    from {{ ref('int_mention_aliases') }} as aliases
    inner join gold_terms on aliases.kind = gold_terms.kind and aliases.term = gold_terms.term
    -- A shortened gold name must be one that the run uses. Diseases are never shortened on both sides, which would
    -- join "diabetes (type 1)" to "diabetes (type 2)".
    where not gold_terms.is_shortened or (aliases.is_used and (aliases.kind = 'drug' or aliases.dropped_length = 0))
),

ranked as (
    select
        *,
        rank() over (
            partition by mention_id, gold_reading_id, rule_number order by dropped_length, steps, term_rank
        ) as nearness
    from hits
),

fitting as (
    select
        mention_id,
        gold_reading_id,
        rule_number,
        min(entity) as entity,
        min(entity_name) as entity_name,
        min(entity_label) as entity_label
    from ranked
    where nearness = 1
    group by mention_id, gold_reading_id, rule_number
    having min(entity) = max(entity)
)

select
    mention_id,
    gold_reading_id,
    min(rule_number) as rule_number,
    min_by(entity, rule_number) as entity,
    min_by(entity_name, rule_number) as entity_name,
    min_by(entity_label, rule_number) as entity_label
from fitting
group by mention_id, gold_reading_id
