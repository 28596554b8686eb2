-- One row per warning about a current run, gold set, transcript or grade file. A finding never rejects a run.
with found as (
    {% for model in ['int_run_findings', 'int_transcript_findings', 'int_grade_findings'] %}
        select * from {{ ref(model) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select * from found
order by
    run_name nulls first, run_id nulls first, gold_set nulls first, topic, folder, file nulls first, line nulls first,
    message
