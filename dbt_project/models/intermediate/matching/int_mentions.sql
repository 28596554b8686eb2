-- One row per way in which a bundle writes a drug or disease that a metric compares.
-- `is_scope` marks the diseases that choose a run's gold: the declared one, or else those of its candidates.
with runs as (
    select distinct
        reading_id,
        disease_key,
        disease_id
    from {{ ref('int_run_versions') }}
),

written as (
    {% for kind in ['drug', 'disease'] %}
        {% for model in ['stg_candidates', 'int_direct_claims'] %}
            select
                named.reading_id,
                '{{ kind }}' as kind,
                named.{{ kind }}_key as name_key,
                named.{{ kind }}_id as given_id,
                {{ 'runs.disease_key is null' if (kind, model) == ('disease', 'stg_candidates') else 'false' }}
                    as is_scope
            from {{ ref(model) }} as named
            inner join runs on named.reading_id = runs.reading_id
            union all
        {% endfor %}
    {% endfor %}
    select
        named.reading_id,
        named.kind,
        named.name_key,
        coalesce(named.given_id, '') as given_id,
        named.kind = 'disease' and runs.disease_key is null as is_scope
    from {{ source('events', 'ranked_names') }} as named
    inner join runs on named.reading_id = runs.reading_id
    union all
    select
        reading_id,
        'disease' as kind,
        disease_key as name_key,
        disease_id as given_id,
        true as is_scope
    from runs
    where disease_key is not null
)

select
    row_number() over (order by reading_id, kind, name_key, given_id) as mention_id,
    reading_id,
    kind,
    name_key,
    given_id,
    bool_or(is_scope) as is_scope
from written
group by reading_id, kind, name_key, given_id
