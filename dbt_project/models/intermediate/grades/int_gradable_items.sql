-- One row per cell member and thing that can be graded: a surfaced pair, a killed pair or a transcript.
-- Pairs are listed only for studies that have grades, so that a large ungraded study costs nothing here.
with members as (
    select * from {{ ref('int_cell_members') }}
),

graded_studies as (
    select members.study
    from members
    inner join {{ ref('int_grade_owners') }} as grades on members.owner_id = grades.owner_id
    where grades.kind != 'transcript'
),

-- An entity that gold does not know is the run's own, so only its name can be compared between runs.
candidates as (
    select
        *,
        case when drug_entity like 'RUN%' then drug_key else drug_entity end as drug_match_key,
        case when disease_entity like 'RUN%' then disease_key else disease_entity end as disease_match_key
    from {{ ref('int_candidates') }}
    where repeat_number = 1
)

select
    members.member_id,
    candidates.event_id as item_id,
    case when candidates.is_surfaced then 'hypothesis' else 'kill' end as kind,
    {{ pair_text('candidates') }} as item,
    -- The same in every run that meets the pair.
    {{ id_of(['candidates.drug_match_key', 'candidates.disease_match_key']) }} as repeat_id,
    candidates.drug_entity,
    candidates.disease_entity,
    candidates.drug,
    candidates.disease,
    pairs.label,
    candidates.gate,
    members.folder,
    {{ origin('candidates') }}
from members
inner join candidates on members.scoring_id = candidates.scoring_id
inner join {{ ref('int_pairs') }} as pairs on {{ same_pair('candidates', 'pairs') }}
where members.study in (select graded_studies.study from graded_studies)

union all

select
    members.member_id,
    transcripts.transcript_id as item_id,
    'transcript' as kind,
    transcripts.transcript_name as item,
    -- The epochs of an Inspect sample are repeats of one item.
    {{ id_of([
        'transcripts.run_name', 'coalesce(transcripts.sample_id, transcripts.transcript_id)', 'transcripts.file',
    ]) }} as repeat_id,
    {% for column in ['drug_entity', 'disease_entity', 'drug', 'disease', 'label', 'gate'] %}
        cast(null as string) as {{ column }},
    {% endfor %}
    transcripts.folder,
    transcripts.transcript_id as event_id,
    transcripts.file,
    transcripts.sha256,
    cast(null as bigint) as line,
    cast(null as string) as pointer
from members
inner join {{ ref('transcripts') }} as transcripts
    on members.owner_id = coalesce(transcripts.run_id, transcripts.transcript_id)
