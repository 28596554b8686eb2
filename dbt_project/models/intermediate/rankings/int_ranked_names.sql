-- One row per scoring of a ranking and way in which it writes a name. The ranks stand in for texts, so that millions of
-- rows can be grouped and ordered by numbers alone.
with names as (
    select
        scorings.scoring_id,
        written.name_number,
        written.kind,
        written.name_key,
        coalesce(written.given_id, '') as given_id,
        written.name,
        resolved.entity,
        resolved.rule_number,
        coalesce(resolved.gold_name, written.name) as resolved_name,
        coalesce(resolved.gold_label, written.label) as label
    from {{ ref('int_scorings') }} as scorings
    inner join {{ source('events', 'ranked_names') }} as written on scorings.reading_id = written.reading_id
    inner join {{ ref('int_mentions_resolved') }} as resolved
        on
            scorings.scoring_id = resolved.scoring_id
            and written.kind = resolved.kind
            and written.name_key = resolved.name_key
            and coalesce(written.given_id, '') = resolved.given_id
)

select
    *,
    {% for column in ['entity', 'name', 'name_key', 'given_id'] %}
        cast(dense_rank() over (partition by scoring_id order by {{ column }}) as int)
            as {{ column }}_rank{% if not loop.last %},{% endif %}
    {% endfor %}
from names
