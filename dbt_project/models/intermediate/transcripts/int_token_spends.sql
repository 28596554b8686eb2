-- One row per transcript and report of tokens that counts: a reply, a stream, a sample, a judge or a session's total.
{% set fields = ['input_tokens', 'cache_read_tokens', 'cache_write_tokens', 'output_tokens'] %}
{% set place = ['folder', 'file', 'sha256', 'event_id', 'line', 'pointer'] %}
with copies as (
    select
        parts.transcript_id,
        parts.folder,
        parts.file,
        parts.sha256,
        reports.event_id,
        reports.line,
        reports.pointer,
        reports.scope,
        reports.is_subagent,
        reports.is_error,
        -- A reply is written once for each of its blocks and again in each copy, and its counts only ever rise.
        {% for field in fields %}
            max(reports.{{ field }}) over same_report as {{ field }},
        {% endfor %}
        max(reports.stream_key) over same_report as stream_key,
        max(reports.is_final) over same_report as is_final,
        max(reports.scope = 'reply' and reports.stream_key is null) over same_report as is_in_session_file,
        max(reports.scope = 'reply' and reports.stream_key is null)
            over (partition by parts.transcript_id) as has_session_file,
        row_number() over (
            partition by
                parts.transcript_id, reports.scope, case when reports.scope != 'session' then reports.report_key end
            order by
                reports.output_tokens desc nulls last, reports.input_tokens desc nulls last, parts.part_number asc,
                reports.line asc nulls first, reports.event_id asc
        ) as copy_number
    from {{ ref('int_transcript_parts') }} as parts
    inner join {{ source('events', 'token_reports') }} as reports
        on parts.reading_id = reports.reading_id and parts.session_id = reports.session_id
    window same_report as (partition by parts.transcript_id, reports.scope, reports.report_key)
),

reports as (
    select
        *,
        stream_key is not null and not is_subagent and scope in ('reply', 'turn') as is_in_stream
    from copies
    where copy_number = 1
),

-- A stream's replies and its results both count its main thread, and either can fall short: take the larger.
streams as (
    select
        transcript_id,
        stream_key,
        {% for field in fields %}
            greatest(
                sum(case when scope = 'reply' then {{ field }} end), sum(case when scope = 'turn' then {{ field }} end)
            ) as {{ field }},
        {% endfor %}
        count(*) filter (where scope = 'reply' and not is_final) > 0
        and coalesce(sum(case when scope = 'turn' then input_tokens end), -1)
        < coalesce(sum(case when scope = 'reply' then input_tokens end), 0) as is_lower_bound,
        count(*) filter (where is_error) as failed_turn_count,
        coalesce(max(case when scope = 'turn' then event_id end), max(event_id)) as event_id
    from reports
    where is_in_stream
    group by transcript_id, stream_key
)

select
    streams.transcript_id,
    'agent' as spender,
    {% for field in fields %}
        cast(streams.{{ field }} as bigint) as {{ field }},
    {% endfor %}
    streams.is_lower_bound,
    streams.failed_turn_count,
    {% for column in place %}
        reports.{{ column }}{% if not loop.last %},{% endif %}
    {% endfor %}
from streams
inner join reports on streams.event_id = reports.event_id

union all

select
    transcript_id,
    case
        when scope in ('judge', 'session') then scope
        -- A stream gives only placeholders for a subagent's replies.
        when scope = 'reply' and not is_in_session_file then 'uncounted'
        -- A result saved without its stream sums up replies that the session's own file has too.
        when scope = 'turn' and has_session_file then 'repeat'
        else 'agent'
    end as spender,
    {% for field in fields %}
        {{ field }},
    {% endfor %}
    scope in ('reply', 'sample') and (not is_final or input_tokens is null or output_tokens is null) as is_lower_bound,
    case when is_error then 1 else 0 end as failed_turn_count,
    {% for column in place %}
        {{ column }}{% if not loop.last %},{% endif %}
    {% endfor %}
from reports
where not is_in_stream
