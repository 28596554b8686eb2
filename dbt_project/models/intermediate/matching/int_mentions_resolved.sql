-- One row per scoring and mention, with the entity that it stands for: gold's if gold knows it, else the run's own.
-- Mentions that gold does not know are one entity if they share a term that the run uses.
with shared_0 as (
    select
        mention_id,
        reading_id,
        kind,
        term,
        mention_id as group_id
    from {{ ref('int_mention_aliases') }}
    where is_used
),

-- Hand the smallest id from mention to term and on to the term's other mentions, and then once more.
{% for sharers in ['reading_id, kind, term', 'mention_id', 'reading_id, kind, term'] %}
    shared_{{ loop.index }} as (
        select
            mention_id,
            reading_id,
            kind,
            term,
            min(group_id) over (partition by {{ sharers }}) as group_id
        from shared_{{ loop.index0 }}
    ),
{% endfor %}

own_entities as (
    select
        mention_id,
        -- Gold's entities are lower-case keys, so these cannot collide with them.
        'RUN' || cast(min(group_id) as string) as entity
    from shared_3
    group by mention_id
)

select
    scorings.scoring_id,
    mentions.kind,
    mentions.name_key,
    mentions.given_id,
    coalesce(matches.entity, own_entities.entity) as entity,
    matches.entity_name as gold_name,
    matches.entity_label as gold_label,
    matches.rule_number
from {{ ref('int_scorings') }} as scorings
inner join {{ ref('int_mentions') }} as mentions on scorings.reading_id = mentions.reading_id
inner join own_entities on mentions.mention_id = own_entities.mention_id
left join {{ ref('int_gold_matches') }} as matches
    on mentions.mention_id = matches.mention_id and scorings.gold_reading_id = matches.gold_reading_id
