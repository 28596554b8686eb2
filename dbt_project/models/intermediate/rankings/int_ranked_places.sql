-- One row per scoring and pair of a ranking, at its best row, with its place once already-known pairs are dropped.
-- Equal scores are placed by name, so that the order of the file's rows changes nothing.
with scorings as (
    select * from {{ ref('int_scorings') }}
    where is_ranking
),

entities as (
    select distinct
        scoring_id,
        kind,
        entity,
        entity_rank
    from {{ ref('int_ranked_names') }}
),

gold as (
    select
        scorings.scoring_id,
        drugs.entity_rank as drug_rank,
        diseases.entity_rank as disease_rank,
        coalesce(pairs.is_listed_as_known or pairs.established_last_date < scorings.cutoff, false) as is_dropped
    from scorings
    inner join {{ ref('int_gold_pairs') }} as pairs on scorings.gold_reading_id = pairs.gold_reading_id
    {% for kind in ['drug', 'disease'] %}
        inner join entities as {{ kind }}s
            on
                scorings.scoring_id = {{ kind }}s.scoring_id
                and pairs.{{ kind }}_entity = {{ kind }}s.entity
                and {{ kind }}s.kind = '{{ kind }}'
    {% endfor %}
),

written as (
    select
        scorings.scoring_id,
        scorings.top_k,
        ranked.line,
        ranked.merit,
        {% for kind in ['drug', 'disease'] %}
            {{ kind }}s.entity_rank as {{ kind }}_rank,
            {{ kind }}s.name_key_rank as {{ kind }}_key_rank,
            {{ kind }}s.given_id_rank as {{ kind }}_id_rank,
        {% endfor %}
        count(*) over (partition by scorings.scoring_id, drugs.entity_rank, diseases.entity_rank) as row_count,
        row_number() over (
            partition by scorings.scoring_id, drugs.entity_rank, diseases.entity_rank
            order by
                ranked.merit desc, drugs.name_rank, diseases.name_rank, drugs.given_id_rank, diseases.given_id_rank,
                ranked.line
        ) as row_rank
    from scorings
    inner join {{ source('events', 'ranked_rows') }} as ranked on scorings.reading_id = ranked.reading_id
    {% for kind in ['drug', 'disease'] %}
        inner join {{ ref('int_ranked_names') }} as {{ kind }}s
            on scorings.scoring_id = {{ kind }}s.scoring_id and ranked.{{ kind }}_number = {{ kind }}s.name_number
    {% endfor %}
),

pairs as (
    select
        written.*,
        gold.scoring_id is not null as is_in_gold,
        coalesce(gold.is_dropped, false) as is_dropped
    from written
    left join gold on {{ same('written', 'gold', ['scoring_id', 'drug_rank', 'disease_rank']) }}
    where written.row_rank = 1
),

placed as (
    select
        scoring_id,
        line,
        merit,
        row_count,
        top_k,
        is_in_gold,
        {% for column, among in [('place', ''), ('place_in_disease', ', disease_rank')] %}
            case
                when not is_dropped
                    then cast(row_number() over (
                        partition by scoring_id, is_dropped{{ among }}
                        order by merit desc, drug_key_rank, disease_key_rank, drug_id_rank, disease_id_rank
                    ) as bigint)
            end as {{ column }},
        {% endfor %}
        is_dropped
    from pairs
)

select
    *,
    not is_dropped and coalesce(place <= top_k, true) as is_surfaced,
    -- The other pairs are unlabelled and far down. They are counted, and not followed one by one.
    is_in_gold or place <= {{ var('itemised_ranking_places') }} or place_in_disease = 1 as is_itemised
from placed
