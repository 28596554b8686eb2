-- One row per scoring and itemised pair of a ranking, with its names and its line.
select
    places.scoring_id,
    places.merit,
    places.place,
    places.place_in_disease,
    places.is_dropped,
    places.is_surfaced,
    {% for kind in ['drug', 'disease'] %}
        {{ kind }}s.name as written_{{ kind }},
        {{ kind }}s.name_key as {{ kind }}_key,
        {{ kind }}s.given_id as {{ kind }}_id,
        {{ kind }}s.entity as {{ kind }}_entity,
        {{ kind }}s.resolved_name as {{ kind }},
        {{ kind }}s.label as {{ kind }}_label,
        {{ kind }}s.rule_number as {{ kind }}_rule_number,
    {% endfor %}
    {{ origin('ranked') }}
from {{ ref('int_ranked_places') }} as places
inner join {{ ref('int_scorings') }} as scorings on places.scoring_id = scorings.scoring_id
inner join {{ source('events', 'ranked_rows') }} as ranked
    on scorings.reading_id = ranked.reading_id and places.line = ranked.line
{% for kind in ['drug', 'disease'] %}
    inner join {{ ref('int_ranked_names') }} as {{ kind }}s
        on places.scoring_id = {{ kind }}s.scoring_id and ranked.{{ kind }}_number = {{ kind }}s.name_number
{% endfor %}
where places.is_itemised
