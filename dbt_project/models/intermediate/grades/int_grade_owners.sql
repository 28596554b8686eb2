-- One row per grade in a current file and run, or transcript outside any run, that it is about.
-- A grade that has none is kept with a null `owner_id`: it waits.
{% set question = id_of([
    'written.kind', 'written.token', 'written.run', 'written.item', 'written.rater', 'written.criterion',
]) %}
with answers as (
    select distinct
        versions.attachment_id,
        versions.commit_number,
        {{ question }} as question_id,
        coalesce(written.value, '') as answer
    from {{ source('events', 'attachment_versions') }} as versions
    inner join {{ source('events', 'grades') }} as written on versions.reading_id = written.reading_id
),

turns as (
    select
        *,
        min(answer) over (partition by attachment_id, question_id order by commit_number desc)
        = max(answer) over (partition by attachment_id, question_id order by commit_number desc) as is_unchanged_since
    from answers
),

-- Saving a file again does not make its old grades newer than a correction in another file.
arrivals as (
    select
        attachment_id,
        question_id,
        min(commit_number) as arrival
    from turns
    where is_unchanged_since
    group by attachment_id, question_id
),

grades as (
    select
        written.*,
        files.name as file_name,
        files.folder,
        coalesce(arrivals.arrival, files.commit_number) as arrival,
        files.run_id as folder_run_id
    from {{ source('events', 'grades') }} as written
    inner join {{ ref('int_attachments') }} as files on written.reading_id = files.reading_id
    left join arrivals on files.attachment_id = arrivals.attachment_id and {{ question }} = arrivals.question_id
),

run_names as (
    {% for name in ['run_name', 'folder', "split_part(run_name, '/', -1)", 'run_id'] %}
        select
            run_id,
            {{ name }} as run,
            {{ loop.index }} as looseness
        from {{ ref('int_run_versions') }}
        where is_current
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

named_runs as (
    select
        grades.event_id,
        run_names.run_id,
        rank() over (
            partition by grades.event_id
            order by case when run_names.run_id = grades.folder_run_id then 0 else run_names.looseness end
        ) as fit
    from grades
    inner join run_names on grades.run = run_names.run
    where grades.token is null
),

review_keys as (
    select
        token,
        coalesce(run_id, transcript_id) as owner_id,
        drug_key,
        disease_key,
        transcript_id,
        -- A known-wrong kill that a later audit draws by chance belongs to that sample.
        bool_and(is_control) as is_control
    from {{ source('events', 'review_keys') }}
    group by token, coalesce(run_id, transcript_id), drug_key, disease_key, transcript_id
),

loose_parts as (
    select * from {{ ref('int_transcript_parts') }}
    where run_id is null
),

-- A score in a log is about that log's own sample. A table outside any run may name such a transcript too.
named as (
    select
        event_id,
        run_id as owner_id
    from named_runs
    where fit = 1
    union distinct
    select
        event_id,
        folder_run_id as owner_id
    from grades
    where token is null and run is null and folder_run_id is not null
    {% for condition in [
        'grades.reading_id = parts.reading_id and grades.item = parts.session_id',
        'grades.item = parts.transcript_name and grades.run is null and grades.folder_run_id is null',
    ] %}
        union distinct
        select
            grades.event_id,
            parts.transcript_id as owner_id
        from grades
        inner join loose_parts as parts on {{ condition }}
        where grades.kind = 'transcript'
    {% endfor %}
),

only_owners as (
    select
        event_id,
        case when count(*) = 1 then min(owner_id) end as owner_id,
        count(*) as owner_count
    from named
    group by event_id
)

select
    grades.*,
    coalesce(review_keys.owner_id, only_owners.owner_id) as owner_id,
    coalesce(only_owners.owner_count, 0) > 1 as is_run_ambiguous,
    coalesce(review_keys.drug_key, grades.drug_key) as wanted_drug,
    coalesce(review_keys.disease_key, grades.disease_key) as wanted_disease,
    review_keys.transcript_id as wanted_transcript,
    coalesce(review_keys.is_control, false) as is_control
from grades
left join review_keys on grades.token = review_keys.token
left join only_owners on grades.event_id = only_owners.event_id
