-- One row per scoring and mention, with the entity that it stands for: gold's if gold knows it, else the run's own.
-- Mentions that gold does not know are one entity if they share a concept, or a term that the run uses.
with scorings as (
    select
        scoring_id,
        reading_id,
        gold_reading_id
    from {{ ref('int_scorings') }}
),

concepts as (
    select
        scorings.scoring_id,
        concepts.*
    from scorings
    inner join {{ ref('int_alias_concepts') }} as concepts
        on scorings.reading_id = concepts.reading_id and scorings.gold_reading_id = concepts.gold_reading_id
),

shared_0 as (
    select
        scorings.scoring_id,
        aliases.mention_id,
        aliases.kind,
        aliases.term,
        aliases.mention_id as group_id
    from scorings
    inner join {{ ref('int_mention_aliases') }} as aliases on scorings.reading_id = aliases.reading_id
    where aliases.is_used
    union all
    select
        scoring_id,
        mention_id,
        kind,
        concept as term,
        mention_id as group_id
    from concepts
    where not is_ambiguous and (is_used or kind = 'drug')
),

-- Hand the smallest id from mention to term and on to the term's other mentions, and then once more.
{% for sharers in ['kind, term', 'mention_id', 'kind, term'] %}
    shared_{{ loop.index }} as (
        select
            scoring_id,
            mention_id,
            kind,
            term,
            min(group_id) over (partition by scoring_id, {{ sharers }}) as group_id
        from shared_{{ loop.index0 }}
    ),
{% endfor %}

groups as (
    select
        scoring_id,
        mention_id,
        min(group_id) as group_id
    from shared_3
    group by scoring_id, mention_id
),

-- What a vocabulary takes the mention's own name for, at its shortest in the run.
meanings as (
    select
        *,
        bool_or(is_ambiguous and steps = 0) over (partition by scoring_id, mention_id) as is_ambiguous_name,
        row_number() over (
            partition by scoring_id, mention_id
            order by is_used desc, authority desc, dropped_length desc, concept
        ) as meaning_rank
    from concepts
    where is_own
),

own_entities as (
    select
        groups.scoring_id,
        groups.mention_id,
        coalesce(meanings.is_ambiguous_name, false) as is_ambiguous_name,
        coalesce(not meanings.is_preferred_name, false) as is_brand_name,
        -- Gold's entities are lower-case keys, so these cannot collide with them. A group that a model's ids made of
        -- names which a vocabulary lists apart is split again.
        'RUN' || cast(groups.group_id as string) || case
            when
                min(meanings.concept) over (partition by groups.scoring_id, groups.group_id, meanings.authority)
                != max(meanings.concept) over (partition by groups.scoring_id, groups.group_id, meanings.authority)
                then ' ' || meanings.concept
            else ''
        end as entity
    from groups
    left join meanings
        on
            groups.scoring_id = meanings.scoring_id
            and groups.mention_id = meanings.mention_id
            and meanings.meaning_rank = 1
)

select
    scorings.scoring_id,
    mentions.kind,
    mentions.name_key,
    mentions.given_id,
    coalesce(matches.entity, own_entities.entity) as entity,
    matches.entity_name as gold_name,
    matches.entity_label as gold_label,
    matches.rule_number,
    case
        when matches.entity is not null then null
        when matches.rivals is not null then matches.rivals
        when own_entities.is_ambiguous_name then 'several things in the vocabulary'
    end as ambiguity,
    coalesce(matches.rule_number = 5, own_entities.is_brand_name) as is_by_brand_name
from scorings
inner join {{ ref('int_mentions') }} as mentions on scorings.reading_id = mentions.reading_id
inner join own_entities
    on scorings.scoring_id = own_entities.scoring_id and mentions.mention_id = own_entities.mention_id
left join {{ ref('int_gold_matches') }} as matches
    on mentions.mention_id = matches.mention_id and scorings.gold_reading_id = matches.gold_reading_id
