-- One row per grade, cell member and item that it names. `item_count` is above 1 where the name is ambiguous.
with grades as (
    select
        grades.*,
        members.member_id
    from {{ ref('int_grade_owners') }} as grades
    inner join {{ ref('int_cell_members') }} as members on grades.owner_id = members.owner_id
),

items as (
    select * from {{ ref('int_gradable_items') }}
    where member_id in (select grades.member_id from grades)
),

-- Every way in which the run wrote a pair names it, and so does gold's spelling, which the marts show.
spellings as (
    select
        items.member_id,
        items.item_id,
        items.kind,
        hypotheses.hypothesis_id,
        written.drug_key,
        written.drug_label,
        written.disease_key,
        replace(written.disease_label, chr(39) || 's ', ' ') as disease_label
    from items
    inner join {{ ref('int_cell_members') }} as members on items.member_id = members.member_id
    inner join {{ ref('int_candidates') }} as written
        on
            members.scoring_id = written.scoring_id
            and {{ same('items', 'written', ['drug_entity', 'disease_entity']) }}
            and (items.kind = 'hypothesis') = written.is_surfaced
    left join {{ source('events', 'hypotheses') }} as hypotheses on written.event_id = hypotheses.event_id
),

parts as (
    select
        items.member_id,
        items.item_id,
        items.kind,
        parts.reading_id,
        parts.session_id,
        parts.transcript_name,
        parts.part_name,
        parts.file
    from items
    inner join {{ ref('int_transcript_parts') }} as parts on items.item_id = parts.transcript_id
),

{% set is_disease = 'coalesce(grades.wanted_disease in (known.disease_key, known.disease_label), true)' %}
{% set ways = [
    (1, 'spellings', 'grades.item = known.hypothesis_id'),
    (2, 'spellings', 'grades.wanted_drug = lower(known.hypothesis_id) and grades.wanted_disease is null'),
    (3, 'spellings', 'grades.wanted_drug = known.drug_key and ' ~ is_disease),
    (4, 'spellings', 'grades.wanted_drug = known.drug_label and ' ~ is_disease),
    (3, 'parts', 'grades.wanted_transcript = known.item_id'),
    (3, 'parts', 'grades.reading_id = known.reading_id and grades.item = known.session_id'),
    (4, 'parts', 'grades.item = known.transcript_name'),
    (5, 'parts', 'grades.item = known.part_name'),
    (5, 'parts', 'grades.item = known.session_id'),
    (5, 'parts', 'grades.item = known.file'),
    (6, 'parts', "grades.item = split_part(known.file, '/', -1)"),
    (6, 'parts', 'grades.item is null and grades.token is null'),
] %}
fits as (
    {% for looseness, known, condition in ways %}
        select
            grades.event_id,
            grades.member_id,
            known.item_id,
            {{ looseness }} as looseness
        from grades
        inner join {{ known }} as known on {{ same('grades', 'known', ['member_id', 'kind']) }} and {{ condition }}
        {{ 'union distinct' if not loop.last }}
    {% endfor %}
),

ranked as (
    select
        *,
        rank() over (partition by event_id, member_id order by looseness) as fit
    from fits
)

select
    event_id,
    member_id,
    item_id,
    looseness <= 2 as is_by_id,
    count(*) over (partition by event_id, member_id) as item_count
from ranked
where fit = 1
