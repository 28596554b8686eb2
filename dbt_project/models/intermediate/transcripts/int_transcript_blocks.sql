-- One row per owner and piece of a message, without repeats and without its text.
with copies as (
    select
        parts.owner_id,
        parts.run_id,
        parts.transcript_id,
        parts.part_number,
        parts.folder,
        parts.file,
        parts.sha256,
        {% for column in [
            'event_id', 'line', 'pointer', 'session_id', 'block_key', 'message_key', 'position', 'role', 'kind',
            'is_subagent', 'agent_id', 'tool_name', 'tool_key', 'is_download', 'has_bad_arguments', 'is_error',
            'reads_as_error', 'spill_name', 'reread_spill_name',
        ] %}
            blocks.{{ column }},
        {% endfor %}
        blocks.launched_agent_id,
        row_number() over (
            partition by parts.owner_id, blocks.block_key order by parts.part_number, blocks.position, blocks.event_id
        ) as copy_number
    from {{ ref('int_transcript_parts') }} as parts
    inner join {{ source('events', 'transcript_blocks') }} as blocks
        on parts.reading_id = blocks.reading_id and parts.session_id = blocks.session_id
)

select
    *,
    row_number() over (
        partition by transcript_id, message_key order by part_number, position, event_id
    ) = 1 as is_message_start
from copies
where copy_number = 1
