-- One row per reading and session that counts, with the transcript that it is part of.
-- A transcript's owner is its run, or else its Inspect log. Repeats are dropped within an owner, never across owners.
with found as (
    select
        coalesce(files.run_id, 'log:' || sessions.log_id) as owner_id,
        files.run_id,
        files.attachment_id,
        files.reading_id,
        files.reading_commit,
        files.commit_number,
        files.format,
        files.name as file_name,
        files.folder,
        files.file,
        files.sha256,
        sessions.session_id,
        concat_ws('/', sessions.stem, sessions.label) as part_name,
        {% for column in [
            'log_id', 'sample_id', 'log_status', 'error', 'study', 'config', 'version', 'model', 'disease',
            'disease_key', 'cutoff', 'is_synthetic', 'event_id', 'line',
        ] %}
            sessions.{{ column }},
        {% endfor %}
        sessions.pointer
    from {{ ref('int_attachments') }} as files
    inner join {{ source('events', 'transcript_sessions') }} as sessions on files.reading_id = sessions.reading_id
    where files.run_id is not null or (files.run_folder_id is null and sessions.log_id is not null)
),

-- One file stands for its copies, and for the other saves of one Inspect log: a finished one, then the latest.
ranked as (
    select
        *,
        dense_rank() over (
            partition by owner_id, coalesce(log_id, sha256)
            order by
                coalesce(log_status = 'started', false),
                case when log_id is null then commit_number else -commit_number end,
                file_name desc,
                attachment_id
        ) as copy_number
    from found
),

parts as (
    select
        *,
        min(reading_commit) over (partition by attachment_id) as first_commit
    from ranked
    where copy_number = 1
),

-- A resumed or forked session repeats lines of the one that it continues, and that ties the two together.
lines as (
    select
        parts.owner_id,
        parts.session_id,
        blocks.block_key,
        blocks.is_subagent,
        parts.reading_id
    from parts
    inner join {{ source('events', 'transcript_blocks') }} as blocks
        on parts.reading_id = blocks.reading_id and parts.session_id = blocks.session_id
),

links as (
    select distinct
        owner_id,
        session_id,
        min(session_id) over (partition by owner_id, block_key) as linked_id
    from lines
),

ties as (
    select
        owner_id,
        session_id,
        linked_id
    from links
    union distinct
    select
        owner_id,
        linked_id as session_id,
        session_id as linked_id
    from links
    union distinct
    select
        owner_id,
        session_id,
        session_id as linked_id
    from parts
),

-- Continuations mostly share their first line, and need one round. Each further round doubles the reach.
{% set rounds = 4 %}
{% for round in range(rounds) %}
    {% set before = 'ties' if loop.first else 'reach_' ~ (round - 1) %}
    reach_{{ round }} as (
        select distinct
            near.owner_id,
            near.session_id,
            far.linked_id
        from {{ before }} as near
        inner join {{ before }} as far on near.owner_id = far.owner_id and near.linked_id = far.session_id
    ),
{% endfor %}

families as (
    select
        owner_id,
        session_id,
        min(linked_id) as family_id
    from reach_{{ rounds - 1 }}
    group by owner_id, session_id
),

main_threads as (
    select distinct
        reading_id,
        session_id
    from lines
    where not is_subagent
),

-- The part that came first names a transcript, so that a later fork leaves its name and id as they were.
ordered as (
    select
        parts.*,
        families.family_id,
        row_number() over (
            partition by parts.owner_id, families.family_id
            order by
                main_threads.reading_id is null, parts.format = 'stream-json', parts.first_commit, parts.file,
                parts.reading_commit, parts.line nulls first, parts.reading_id, parts.session_id
        ) as part_number
    from parts
    inner join families on parts.owner_id = families.owner_id and parts.session_id = families.session_id
    left join main_threads on parts.reading_id = main_threads.reading_id and parts.session_id = main_threads.session_id
),

heads as (
    select
        owner_id,
        family_id,
        {{ id_of(['owner_id', 'session_id']) }} as transcript_id,
        case
            when count(*) over (partition by owner_id, part_name) = 1 then part_name
            when count(*) over (partition by owner_id, part_name, file) > 1 then part_name || '/' || session_id
            when log_id is not null then part_name || '/' || log_id
            else file
        end as transcript_name
    from ordered
    where part_number = 1
)

select
    heads.transcript_id,
    heads.transcript_name,
    ordered.*
from ordered
inner join heads on ordered.owner_id = heads.owner_id and ordered.family_id = heads.family_id
