-- One row per scoring, candidate and doubt about one of its names. A person settles these with a gold synonym.
with names as (
    {% for kind, other in [('drug', 'disease'), ('disease', 'drug')] %}
        select
            candidates.scoring_id,
            scorings.gold_reading_id,
            '{{ kind }}' as kind,
            candidates.written_{{ kind }} as written_name,
            candidates.{{ kind }} as resolved_name,
            candidates.{{ kind }}_key as name_key,
            candidates.{{ kind }}_id as given_id,
            candidates.{{ kind }}_entity as entity,
            candidates.{{ kind }}_rule_number as rule_number,
            candidates.{{ other }}_entity as other_entity,
            candidates.file,
            candidates.sha256,
            candidates.line
        from {{ ref('int_candidates') }} as candidates
        inner join {{ ref('int_scorings') }} as scorings on candidates.scoring_id = scorings.scoring_id
        where scorings.is_in_figures
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

gold_terms as (
    select * from {{ source('events', 'gold_terms') }}
),

-- Only names that would complete a gold pair are compared, and each spelling once for all runs.
completions as (
    {% for kind, other in [('drug', 'disease'), ('disease', 'drug')] %}
        select
            pairs.gold_reading_id,
            '{{ kind }}' as kind,
            pairs.{{ other }}_entity as other_entity,
            gold_terms.term,
            gold_terms.entity,
            gold_terms.entity_name
        from {{ ref('int_gold_pairs') }} as pairs
        inner join gold_terms
            on pairs.gold_reading_id = gold_terms.reading_id and pairs.{{ kind }}_entity = gold_terms.entity
        where gold_terms.kind = '{{ kind }}' and gold_terms.term_type != 'id'
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

unmatched as (
    select distinct
        gold_reading_id,
        kind,
        name_key,
        given_id,
        other_entity
    from names
    where rule_number is null
),

near_misses as (
    select
        unmatched.gold_reading_id,
        unmatched.kind,
        unmatched.name_key,
        unmatched.given_id,
        unmatched.other_entity,
        {{ sorted_list('completions.entity_name') }} as gold_names
    from unmatched
    inner join completions
        on
            unmatched.gold_reading_id = completions.gold_reading_id
            and unmatched.kind = completions.kind
            and unmatched.other_entity = completions.other_entity
    left join gold_terms as listed
        on
            completions.gold_reading_id = listed.reading_id
            and completions.entity = listed.entity
            and listed.term_type = 'id'
            and split_part(unmatched.given_id, ':', 1) = split_part(listed.term, ':', 1)
    -- Two ids of one scheme have already said that these are different.
    where listed.term is null and {{ is_near_miss('unmatched.name_key', 'completions.term') }}
    group by unmatched.gold_reading_id, unmatched.kind, unmatched.name_key, unmatched.given_id, unmatched.other_entity
),

-- Who else holds an id: a gold entity, or another of the run's candidates.
id_holders as (
    select
        names.scoring_id,
        names.kind,
        names.given_id,
        gold_terms.entity,
        gold_terms.entity_name
    from names
    inner join gold_terms
        on
            names.gold_reading_id = gold_terms.reading_id
            and names.kind = gold_terms.kind
            and names.given_id = gold_terms.term
    union distinct
    select
        scoring_id,
        kind,
        given_id,
        entity,
        resolved_name as entity_name
    from names
    where given_id != ''
),

-- Drugs with a mention that only the dictionary of brand names joined to gold, or to another name in the run.
drug_names as (
    select
        mentions.scoring_id,
        mentions.entity,
        mentions.name_key,
        mentions.is_by_brand_name,
        mentions.gold_label is not null as is_in_gold
    from {{ ref('int_mentions_resolved') }} as mentions
    where mentions.kind = 'drug'
    union all
    select
        mentions.scoring_id,
        mentions.entity,
        mentions.entity as name_key,
        true as is_by_brand_name,
        true as is_in_gold
    from {{ ref('int_mentions_resolved') }} as mentions
    where mentions.rule_number = 5
),

branded as (
    select
        scoring_id,
        entity,
        {{ sorted_list('name_key') }} as name_keys
    from drug_names
    group by scoring_id, entity
    -- A name that merely extends another was joined to it as its salt.
    having bool_or(is_by_brand_name) and (bool_or(is_in_gold) or instr(max(name_key), min(name_key)) = 0)
),

doubts as (
    select
        names.*,
        'near_miss' as topic,
        names.written_name || ' matches nothing in gold, but is close to ' || near_misses.gold_names
        || '; if it is the same ' || names.kind || ', add it as a synonym' as message
    from names
    inner join near_misses
        on
            names.gold_reading_id = near_misses.gold_reading_id
            and names.kind = near_misses.kind
            and names.name_key = near_misses.name_key
            and names.given_id = near_misses.given_id
            and names.other_entity = near_misses.other_entity
    where names.rule_number is null

    union all

    select
        names.*,
        'id_conflict' as topic,
        names.written_name || ' carries the id ' || names.given_id || ', which is also given to '
        || id_holders.entity_name as message
    from names
    inner join id_holders
        on
            names.scoring_id = id_holders.scoring_id
            and names.kind = id_holders.kind
            and names.given_id = id_holders.given_id
    where names.entity != id_holders.entity

    union all

    select
        names.*,
        'id_conflict' as topic,
        names.written_name || ' carries the id ' || names.given_id || ', but gold gives it ' || listed.term as message
    from names
    inner join gold_terms as listed
        on names.gold_reading_id = listed.reading_id and names.kind = listed.kind and names.entity = listed.entity
    left join gold_terms as same
        on names.gold_reading_id = same.reading_id and names.kind = same.kind and names.given_id = same.term
    where
        listed.term_type = 'id'
        and same.term is null
        and split_part(listed.term, ':', 1) = split_part(names.given_id, ':', 1)

    union all

    select
        *,
        'matched_by_id' as topic,
        written_name || ' counts as ' || resolved_name || ' on the strength of an id alone' as message
    from names
    where kind = 'drug' and rule_number = 2

    union all

    select
        names.*,
        'ambiguous_name' as topic,
        names.written_name || ' matches nothing, because it may mean ' || mentions.ambiguity as message
    from names
    inner join {{ ref('int_mentions_resolved') }} as mentions
        on
            names.scoring_id = mentions.scoring_id
            and names.kind = mentions.kind
            and names.name_key = mentions.name_key
            and names.given_id = mentions.given_id
    where mentions.ambiguity is not null

    union all

    select
        names.*,
        'matched_by_brand_name' as topic,
        'the built-in dictionary alone says that these are one drug: ' || branded.name_keys as message
    from names
    inner join branded on names.scoring_id = branded.scoring_id and names.entity = branded.entity
    where names.kind = 'drug'
)

select
    scoring_id,
    topic,
    message,
    false as is_in_gold,
    file,
    sha256,
    min(line) as line
from doubts
group by scoring_id, topic, message, file, sha256
