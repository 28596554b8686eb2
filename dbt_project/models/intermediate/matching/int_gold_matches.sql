-- One row per mention and gold content that knows it: the entity that the first fitting rule gives, or null.
-- A rule fits if its nearest terms point at exactly one entity. So a mention that is itself a gold name is that
-- entity whatever id it carries, and an id that a model gave to two gold names matches neither.
-- Brand names come last, as rule 5, so that a match by them is one that nothing else would have made.
with lexicon as (
    select * from {{ ref('int_gold_lexicon') }}
),

concepts as (
    select * from {{ ref('int_alias_concepts') }}
    where not is_ambiguous
),

lookups as (
    {% for relation, gold, lookup in [('aliases', 'trials', 'term'), ('concepts', 'concepts', 'concept')] %}
        select
            {{ relation }}.mention_id,
            {{ gold }}.gold_reading_id,
            {{ relation }}.kind,
            {{ relation }}.{{ lookup }} as lookup,
            {{ relation }}.rule_number,
            {{ relation }}.steps,
            {{ relation }}.dropped_length,
            {{ relation }}.is_own,
            {{ relation }}.is_used
        {% if loop.first %}
            from {{ ref('int_mention_aliases') }} as aliases
            inner join {{ ref('int_trials') }} as trials on aliases.reading_id = trials.reading_id
            union all
        {% else %}
            from concepts
        {% endif %}
    {% endfor %}
),

hits as (
    select
        lookups.mention_id,
        lookups.gold_reading_id,
        lookups.kind,
        lexicon.entity,
        lexicon.entity_name,
        lexicon.entity_label,
        greatest(lookups.rule_number, lexicon.rule_number) as rule_number,
        lookups.is_own,
        lookups.dropped_length,
        lookups.steps,
        lexicon.term_rank
    from lookups
    inner join lexicon
        on
            lookups.gold_reading_id = lexicon.gold_reading_id
            and lookups.kind = lexicon.kind
            and lookups.lookup = lexicon.lookup
    -- A shortened gold name must be one that the run uses. Diseases are never shortened on both sides, which would
    -- join "diabetes (type 1)" to "diabetes (type 2)".
    where not lexicon.is_shortened or (lookups.is_used and (lookups.kind = 'drug' or lookups.dropped_length = 0))
),

-- Where a vocabulary knows both the name as written and the gold entity, as different things.
listed_apart as (
    select
        hits.mention_id,
        hits.gold_reading_id,
        hits.entity,
        concepts.authority
    from hits
    inner join concepts
        on hits.mention_id = concepts.mention_id and hits.gold_reading_id = concepts.gold_reading_id
    inner join lexicon
        on
            hits.gold_reading_id = lexicon.gold_reading_id
            and hits.kind = lexicon.kind
            and hits.entity = lexicon.entity
            and concepts.authority = lexicon.authority
    where hits.rule_number > 1 and concepts.steps = 0
    group by hits.mention_id, hits.gold_reading_id, hits.entity, concepts.authority
    having not bool_or(concepts.concept = lexicon.lookup)
),

ranked as (
    select
        hits.*,
        rank() over (
            partition by hits.mention_id, hits.gold_reading_id, hits.rule_number
            order by hits.dropped_length, hits.steps, hits.term_rank
        ) as nearness
    from hits
    left join listed_apart
        on
            hits.mention_id = listed_apart.mention_id
            and hits.gold_reading_id = listed_apart.gold_reading_id
            and hits.entity = listed_apart.entity
            and hits.rule_number > 1
            -- The built-in dictionary lists some salts apart, so it only stops what rests on an id or on itself.
            and (listed_apart.authority = 'vocabulary' or not hits.is_own or hits.rule_number = 5)
    where listed_apart.entity is null
),

by_rule as (
    select
        mention_id,
        gold_reading_id,
        case when min(entity) = max(entity) then rule_number end as fitting_rule,
        min(entity) as entity,
        min(entity_name) as entity_name,
        max(entity_name) as rival_name,
        min(entity_label) as entity_label
    from ranked
    where nearness = 1
    group by mention_id, gold_reading_id, rule_number
)

select
    mention_id,
    gold_reading_id,
    min(fitting_rule) as rule_number,
    min_by(entity, fitting_rule) as entity,
    min_by(entity_name, fitting_rule) as entity_name,
    min_by(entity_label, fitting_rule) as entity_label,
    case when min(fitting_rule) is null then min(entity_name || ' or ' || rival_name) end as rivals
from by_rule
group by mention_id, gold_reading_id
