-- One row per current run with transcripts, or free-standing Inspect log.
select
    min(run_name) as run_name,
    run_id,
    case when run_id is null then log_id end as log_id,
    -- The samples of one log may lie in several cells.
    {% for column in ['study', 'config', 'model'] %}
        case when min({{ column }}) = max({{ column }}) then min({{ column }}) end as {{ column }},
    {% endfor %}
    max(is_synthetic) as is_synthetic,
    count(*) as transcript_count,
    count(*) filter (where is_error) as failed_transcript_count,
    {% for name in block_counts() | list + token_counts() | list %}
        cast(sum({{ name }}) as bigint) as {{ name }},
    {% endfor %}
    count(total_tokens) > 0 and (max(is_lower_bound) or count(total_tokens) < count(*)) as is_lower_bound
from {{ ref('transcripts') }}
group by run_id, case when run_id is null then log_id end
order by run_name, run_id nulls first, log_id nulls first
