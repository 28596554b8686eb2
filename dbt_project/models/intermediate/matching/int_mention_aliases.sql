-- One row per mention and term by which it may be known, with the first matching rule that leads there.
-- A mention's own id is one step from its name and each link is two more, so that nearer terms outrank farther ones.
-- `is_own` marks the name and its short forms, which rest on no id.
-- `is_used` is false for a short name that the run never writes, such as "dimethyl" for "dimethyl fumarate".
{% set link_count = 3 %}

with after_0 as (
    select
        mention_id,
        reading_id,
        kind,
        name_key as term,
        0 as steps,
        0 as dropped_length,
        true as is_used
    from {{ ref('int_mentions') }}
    union all
    select
        mention_id,
        reading_id,
        kind,
        given_id as term,
        1 as steps,
        0 as dropped_length,
        true as is_used
    from {{ ref('int_mentions') }}
    where given_id != ''
),

{% for count in range(link_count) %}
    after_{{ count + 1 }} as (
        select distinct
            reached.mention_id,
            reached.reading_id,
            reached.kind,
            links.to_term as term,
            reached.steps + 2 as steps,
            reached.dropped_length + links.dropped_length as dropped_length,
            links.is_used
        from after_{{ count }} as reached
        inner join {{ ref('int_term_links') }} as links
            on reached.reading_id = links.reading_id and reached.term = links.from_term
        where reached.kind = 'drug' or not links.is_for_drugs_only
    ),
{% endfor %}

routes as (
    {% for count in range(link_count + 1) %}
        select * from after_{{ count }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

ranked as (
    select
        *,
        row_number() over (partition by mention_id, term order by dropped_length, steps) as route_rank
    from routes
)

select
    mention_id,
    reading_id,
    kind,
    term,
    case when dropped_length > 0 then 4 when steps > 0 then 2 else 1 end as rule_number,
    steps,
    dropped_length,
    steps = 0 or (steps = 2 and dropped_length > 0) as is_own,
    is_used
from ranked
where route_rank = 1
