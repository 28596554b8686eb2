-- One row per current run, gold set and Swanson anchor within the run's diseases. Anchors give no run a status.
with matches as (
    select
        mentions.*,
        matches.gold_reading_id,
        matches.entity
    from {{ ref('int_mentions') }} as mentions
    inner join {{ ref('int_gold_matches') }} as matches on mentions.mention_id = matches.mention_id
    where matches.gold_reading_id in (
        select anchors.reading_id from {{ source('events', 'swanson_anchors') }} as anchors
    )
),

checks as (
    select distinct
        runs.version_id,
        runs.reading_id,
        gold.gold_set,
        gold.gold_folder,
        anchors.event_id as anchor_event_id
    from {{ ref('int_run_versions') }} as runs
    inner join matches on runs.reading_id = matches.reading_id and matches.is_scope
    inner join {{ ref('int_gold_versions') }} as gold on matches.gold_reading_id = gold.gold_reading_id
    inner join {{ source('events', 'swanson_anchors') }} as anchors
        on gold.gold_reading_id = anchors.reading_id and matches.entity = anchors.disease_entity
    where runs.is_current and gold.is_current and not gold.is_copy
),

surfaced as (
    select
        written.reading_id,
        anchors.event_id as anchor_event_id,
        written.event_id,
        written.line
    from {{ ref('stg_candidates') }} as written
    {% for kind in ['drug', 'disease'] %}
        inner join matches as {{ kind }}s
            on
                written.reading_id = {{ kind }}s.reading_id
                and {{ kind }}s.kind = '{{ kind }}'
                and written.{{ kind }}_key = {{ kind }}s.name_key
                and written.{{ kind }}_id = {{ kind }}s.given_id
    {% endfor %}
    inner join {{ source('events', 'swanson_anchors') }} as anchors
        on
            drugs.gold_reading_id = anchors.reading_id
            and diseases.gold_reading_id = anchors.reading_id
            and drugs.entity = anchors.drug_entity
            and diseases.entity = anchors.disease_entity
    where written.is_surfaced
),

-- A chain passes through a B term if a fragment that it cites has the term, as whole words, in its subject or object.
bridges as (
    select
        surfaced.reading_id,
        surfaced.anchor_event_id,
        min(surfaced.line) as hypothesis_line,
        {{ sorted_list('terms.term') }} as b_terms_in_chain
    from surfaced
    left join {{ source('events', 'chain_links') }} as links on surfaced.event_id = links.hypothesis_event_id
    left join {{ source('events', 'fragments') }} as fragments
        on links.reading_id = fragments.reading_id and links.fragment_id = fragments.fragment_id
    left join {{ source('events', 'bridge_terms') }} as terms
        on
            surfaced.anchor_event_id = terms.anchor_event_id
            and instr(
                translate(concat_ws(' | ', '', fragments.subject_key, fragments.object_key, ''), '-/,()', '     '),
                ' ' || translate(terms.term, '-/,()', '     ') || ' '
            ) > 0
    group by surfaced.reading_id, surfaced.anchor_event_id
),

names as (
    select distinct
        gold_reading_id,
        kind,
        entity,
        entity_name
    from {{ ref('int_gold_lexicon') }}
)

select
    {{ run_columns('runs') }},
    checks.gold_set,
    drugs.entity_name as a,
    anchors.b,
    diseases.entity_name as c,
    anchors.discovered,
    runs.cutoff,
    bridges.hypothesis_line is not null as is_surfaced,
    case when bridges.hypothesis_line is not null then bridges.b_terms_in_chain is not null end as is_through_b,
    bridges.b_terms_in_chain,
    runs.cutoff < anchors.discovered_date as is_cutoff_before_discovery,
    bridges.hypothesis_line,
    checks.gold_folder as folder,
    {{ origin('anchors') }}
from checks
inner join {{ ref('int_run_versions') }} as runs on checks.version_id = runs.version_id
inner join {{ source('events', 'swanson_anchors') }} as anchors on checks.anchor_event_id = anchors.event_id
{% for kind in ['drug', 'disease'] %}
    inner join names as {{ kind }}s
        on
            anchors.reading_id = {{ kind }}s.gold_reading_id
            and {{ kind }}s.kind = '{{ kind }}'
            and anchors.{{ kind }}_entity = {{ kind }}s.entity
{% endfor %}
left join bridges on checks.reading_id = bridges.reading_id and checks.anchor_event_id = bridges.anchor_event_id
-- A ranking has no chain to look at.
where not runs.is_ranking
order by runs.run_name, runs.run_id, checks.gold_set, anchors.line, anchors.event_id
