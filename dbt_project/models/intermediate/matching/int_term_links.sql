-- One row per step that a bundle allows from one term to another: from a name to an id that the bundle gives it and
-- back (rule 2), or to the name without its bracket or salt (rule 4). Names are lower-case and ids upper-case.
with uses as (
    {% for side in ['subject', 'object'] %}
        select
            reading_id,
            {{ side }}_key as name_key,
            {{ side }}_id as given_id
        from {{ source('events', 'fragments') }}
        union all
    {% endfor %}
    select
        reading_id,
        name_key,
        nullif(given_id, '') as given_id
    from {{ ref('int_mentions') }}
),

ties as (
    select distinct
        reading_id,
        name_key,
        given_id
    from uses
    where given_id is not null
)

{% for from_term, to_term in [('name_key', 'given_id'), ('given_id', 'name_key')] %}
    select
        reading_id,
        {{ from_term }} as from_term,
        {{ to_term }} as to_term,
        0 as dropped_length,
        false as is_for_drugs_only,
        true as is_used
    from ties
    where name_key != given_id
    union all
{% endfor %}
select
    short_names.reading_id,
    short_names.name_key as from_term,
    short_names.short_key as to_term,
    length(short_names.name_key) - length(short_names.short_key) as dropped_length,
    short_names.is_desalted as is_for_drugs_only,
    count(uses.name_key) > 0 as is_used
from {{ source('events', 'short_names') }} as short_names
left join uses on short_names.reading_id = uses.reading_id and short_names.short_key = uses.name_key
group by short_names.reading_id, short_names.name_key, short_names.short_key, short_names.is_desalted
