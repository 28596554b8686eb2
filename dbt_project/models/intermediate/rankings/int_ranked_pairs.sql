-- One row per scoring and pair of a ranking, at its best row, with its place once already-known pairs are dropped.
-- Equal scores are placed by name, so that the order of the file's rows changes nothing.
with scorings as (
    select * from {{ ref('int_scorings') }}
    where is_ranking
),

names as (
    select
        scorings.scoring_id,
        written.name_number,
        written.name_key,
        coalesce(written.given_id, '') as given_id,
        written.name,
        resolved.entity,
        resolved.rule_number,
        coalesce(resolved.gold_name, written.name) as resolved_name,
        coalesce(resolved.gold_label, written.label) as label
    from scorings
    inner join {{ source('events', 'ranked_names') }} as written on scorings.reading_id = written.reading_id
    inner join {{ ref('int_mentions_resolved') }} as resolved
        on
            scorings.scoring_id = resolved.scoring_id
            and written.kind = resolved.kind
            and written.name_key = resolved.name_key
            and coalesce(written.given_id, '') = resolved.given_id
),

listed as (
    select
        scorings.scoring_id,
        scorings.top_k,
        {% for kind in ['drug', 'disease'] %}
            {{ kind }}s.name as written_{{ kind }},
            {{ kind }}s.name_key as {{ kind }}_key,
            {{ kind }}s.given_id as {{ kind }}_id,
            {{ kind }}s.entity as {{ kind }}_entity,
            {{ kind }}s.resolved_name as {{ kind }},
            {{ kind }}s.label as {{ kind }}_label,
            {{ kind }}s.rule_number as {{ kind }}_rule_number,
        {% endfor %}
        ranked.merit,
        coalesce(gold.is_listed_as_known or gold.established_last_date < scorings.cutoff, false) as is_dropped,
        count(*) over (partition by scorings.scoring_id, drugs.entity, diseases.entity) as row_count,
        row_number() over (
            partition by scorings.scoring_id, drugs.entity, diseases.entity
            order by ranked.merit desc, drugs.name, diseases.name, drugs.given_id, diseases.given_id, ranked.line
        ) as row_rank,
        {{ origin('ranked') }}
    from scorings
    inner join {{ source('events', 'ranked_rows') }} as ranked on scorings.reading_id = ranked.reading_id
    inner join names as drugs on scorings.scoring_id = drugs.scoring_id and ranked.drug_number = drugs.name_number
    inner join names as diseases
        on scorings.scoring_id = diseases.scoring_id and ranked.disease_number = diseases.name_number
    left join {{ ref('int_gold_pairs') }} as gold
        on
            scorings.gold_reading_id = gold.gold_reading_id
            and drugs.entity = gold.drug_entity
            and diseases.entity = gold.disease_entity
),

placed as (
    select
        {% for column, among in [('place', ''), ('place_in_disease', ', disease_entity')] %}
            case
                when not is_dropped
                    then row_number() over (
                        partition by scoring_id, is_dropped{{ among }}
                        order by merit desc, drug_key, disease_key, drug_id, disease_id
                    )
            end as {{ column }},
        {% endfor %}
        *
    from listed
    where row_rank = 1
)

select
    *,
    not is_dropped and coalesce(place <= top_k, true) as is_surfaced
from placed
