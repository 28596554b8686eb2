-- One row per warning about a transcript or grade file, or about a source that the transcripts do not bear out.
with found as (
    select
        run_id,
        case when source_id is null then 'no_source' else source_verdict || '_source' end as topic,
        case
            when source_id is null then {{ pair_text('verdicts') }} || ' cites no source, so its evidence is unverified'
            when source_verdict = 'unknown'
                then source_id || ' is cited by ' || {{ pair_text('verdicts') }} || ' and cannot be checked: ' || gap
            else source_id || ' is cited by ' || {{ pair_text('verdicts') }} || ', but no retrieval tool returned it'
        end as message,
        folder,
        coalesce(fragment_file, file) as file,
        coalesce(fragment_sha256, sha256) as sha256,
        coalesce(fragment_line, line) as line
    from {{ ref('int_evidence_verdicts') }} as verdicts
    where source_verdict != 'verified'

    union all

    select
        run_id,
        'incomplete_transcript' as topic,
        gap as message,
        folder,
        file,
        sha256,
        line
    from {{ ref('int_retrievals') }}
    where gap is not null

    union all

    select
        run_id,
        'unparsable_lines' as topic,
        cast(unparsable_line_count as string) || ' line(s) are cut short or not JSON, and were left out' as message,
        folder,
        file,
        sha256,
        first_unparsable_line as line
    from {{ ref('file_history') }}
    where status = 'current' and unparsable_line_count > 0

    union all

    select
        run_id,
        'unfinished_log' as topic,
        'the log has the status ' || log_status || ', so samples may be missing' as message,
        folder,
        file,
        sha256,
        cast(null as bigint) as line
    from {{ ref('int_transcript_parts') }}
    where log_status != 'success'

    union all

    select
        files.run_id,
        remarks.topic,
        remarks.message,
        files.folder,
        files.file,
        files.sha256,
        remarks.line
    from {{ ref('int_attachments') }} as files
    inner join {{ source('events', 'remarks') }} as remarks on files.reading_id = remarks.reading_id

    union all

    select
        files.run_id,
        'newer_files_refused' as topic,
        'the figures are those of the earlier file, because the newer one was refused: ' || refusals.cause as message,
        files.folder,
        files.file,
        cast(null as string) as sha256,
        refusals.line
    from {{ ref('int_attachments') }} as files
    inner join {{ ref('refused_inputs') }} as refusals on files.folder || '/' || files.file = refusals.folder
    where refusals.kind = 'file' and refusals.is_open
)

select distinct
    {{ run_columns('runs') }},
    cast(null as string) as gold_set,
    found.topic,
    found.message,
    found.folder,
    found.file,
    found.sha256,
    found.line
from found
left join {{ ref('int_run_versions') }} as runs on found.run_id = runs.run_id and runs.is_current
where found.run_id is null or runs.run_id is not null
