-- One row per current run with transcripts and gold set: is its evidence real, and what did it cost?
with verdicts as (
    select
        scoring_id,
        count(*) filter (where verdict = 'verified') as verified_count,
        count(*) filter (where verdict = 'unverified') as unverified_count,
        count(*) filter (where verdict = 'unknown') as unknown_count
    from {{ ref('int_evidence_verdicts') }}
    where is_first_source
    group by scoring_id
),

counted as (
    select
        {{ run_columns('scorings') }},
        scorings.gold_set,
        runs.surfaced_count,
        coalesce(verdicts.verified_count, 0) as verified_count,
        coalesce(verdicts.unverified_count, 0) as unverified_count,
        coalesce(verdicts.unknown_count, 0) as unknown_count,
        -- A result that was saved without its messages says nothing of tool calls.
        case when spent.messages > 0 then spent.tool_calls end as tool_calls,
        spent.input_tokens,
        spent.output_tokens,
        spent.total_tokens,
        spent.is_lower_bound
    from {{ ref('int_scorings') }} as scorings
    inner join {{ ref('transcript_usage') }} as spent on scorings.run_id = spent.run_id
    inner join {{ ref('run_metrics') }} as runs
        on scorings.run_id = runs.run_id and scorings.gold_set is not distinct from runs.gold_set
    left join verdicts on scorings.scoring_id = verdicts.scoring_id
    where scorings.is_in_figures
)

select
    *,
    {{ rate_with_interval('verified_evidence_rate', 'verified_count', 'verified_count + unverified_count') }},
    {{ rounded(ratio('total_tokens', 'surfaced_count')) }} as tokens_per_surfaced,
    {{ rounded(ratio('tool_calls', 'surfaced_count')) }} as tool_calls_per_surfaced
from counted
order by run_name, run_id, gold_set nulls first
