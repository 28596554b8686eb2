-- One row per place where a retrieval tool's answer stands in a run's transcripts, or should stand and is missing.
with results as (
    select
        *,
        not is_error and not reads_as_error as is_success,
        coalesce(
            tool_key not in {{ tool_keys('others') }}
            and tool_key not like 'transferto%'
            and (is_download or tool_key not in {{ tool_keys('shells') }}),
            false
        ) as is_retrieval_tool
    from {{ ref('int_transcript_blocks') }}
    where kind = 'tool_result' and run_id is not null
),

retrieved as (
    select * from results
    where is_success and is_retrieval_tool
),

-- A spilled result is looked up by its base name, in the folders of its own transcript's sessions.
sessions as (
    select distinct
        transcript_id,
        session_id
    from {{ ref('int_transcript_parts') }}
),

spills as (
    select
        files.run_id,
        files.folder,
        files.file,
        files.sha256,
        texts.event_id,
        texts.line,
        texts.spill_name,
        sessions.transcript_id
    from {{ ref('int_attachments') }} as files
    inner join {{ source('events', 'spilled_texts') }} as texts on files.reading_id = texts.reading_id
    left join sessions on texts.session_folder = sessions.session_id
),

spilled as (
    select
        retrieved.run_id,
        retrieved.tool_name,
        case when spills.event_id is null then 'the spilled result ' || retrieved.spill_name || ' is missing' end
            as gap,
        {% for column in ['folder', 'file', 'sha256', 'event_id', 'line'] %}
            coalesce(spills.{{ column }}, retrieved.{{ column }}) as {{ column }},
        {% endfor %}
        case when spills.event_id is null then retrieved.pointer end as pointer
    from retrieved
    left join spills
        on
            retrieved.run_id = spills.run_id
            and retrieved.spill_name = spills.spill_name
            and retrieved.transcript_id = coalesce(spills.transcript_id, retrieved.transcript_id)
    where retrieved.spill_name is not null
),

agents as (
    select distinct
        run_id,
        agent_id
    from {{ ref('int_transcript_blocks') }}
),

spill_names as (
    select distinct
        run_id,
        spill_name
    from retrieved
),

-- A stream holds its subagents' lines, but under the launching call's id.
streamed as (
    select distinct transcript_id from {{ ref('int_transcript_parts') }}
    where format = 'stream-json'
),

judged as (
    select
        results.*,
        case
            when results.launched_agent_id is not null and agents.agent_id is null and streamed.transcript_id is null
                then 'the file of subagent ' || results.launched_agent_id || ' is missing'
        end as gap,
        -- Reading a retrieval's spilled result back from the disk is that retrieval still.
        results.is_success and (results.is_retrieval_tool or spill_names.spill_name is not null) as is_retrieval
    from results
    left join agents on results.run_id = agents.run_id and results.launched_agent_id = agents.agent_id
    left join streamed on results.transcript_id = streamed.transcript_id
    left join spill_names on results.run_id = spill_names.run_id and results.reread_spill_name = spill_names.spill_name
)

select
    run_id,
    tool_name,
    gap,
    folder,
    file,
    sha256,
    event_id,
    line,
    pointer
from judged
where is_retrieval or gap is not null

union distinct

select * from spilled

union distinct

select
    runs.run_id,
    cast(null as string) as tool_name,
    'a transcript file was refused' as gap,
    runs.folder,
    substr(refusals.folder, length(runs.folder) + 2) as file,
    cast(null as string) as sha256,
    refusals.event_id,
    refusals.line,
    cast(null as string) as pointer
from {{ ref('refused_inputs') }} as refusals
inner join {{ ref('int_run_versions') }} as runs
    on instr(lower(refusals.folder), lower(runs.folder) || '/transcript') = 1
where refusals.kind = 'file' and refusals.is_open and runs.is_current
