-- One row per run content and gold content that may have to do with each other. This only spares matching every run
-- with every gold set: int_scorings decides which sets count.
with gold as (
    select
        gold_set,
        gold_reading_id
    from {{ ref('int_gold_versions') }}
),

scopes as (
    select
        aliases.reading_id,
        aliases.term
    from {{ ref('int_mention_aliases') }} as aliases
    inner join {{ ref('int_mentions') }} as mentions on aliases.mention_id = mentions.mention_id
    where mentions.is_scope
),

known_terms as (
    {% for table, column in [('gold_terms', 'term'), ('short_names', 'short_key'), ('vocabulary_terms', 'term')] %}
        select
            terms.reading_id as gold_reading_id,
            terms.{{ column }} as known_term
        from {{ source('events', table) }} as terms
        where terms.reading_id in (select gold.gold_reading_id from gold)
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    scopes.reading_id,
    known_terms.gold_reading_id
from scopes
inner join known_terms on scopes.term = known_terms.known_term

union distinct

select
    choices.reading_id,
    gold.gold_reading_id
from {{ source('events', 'gold_choices') }} as choices
inner join gold on choices.gold_set = gold.gold_set
