-- `explain` shows these rows as the reason for a number, so they must give that number.
with sums as (
    select
        coalesce(run_id, run_name) as owner_name,
        gold_set,
        metric,
        sum(numerator) as numerator,
        sum(denominator) as denominator
    from {{ ref('transcript_evidence') }}
    group by coalesce(run_id, run_name), gold_set, metric
),

figures as (
    {% for metric in ['assistant_messages', 'tool_calls', 'input_tokens', 'output_tokens', 'total_tokens'] %}
        select
            coalesce(run_id, run_name) as owner_name,
            cast(null as string) as gold_set,
            '{{ metric }}' as metric,
            coalesce(sum({{ metric }}), 0) as numerator,
            0 as denominator
        from {{ ref('transcript_usage') }}
        group by coalesce(run_id, run_name)
        union all
    {% endfor %}
    {% for metric, numerator, denominator in [
        ('verified_evidence_rate', 'verified_count', 'verified_count + unverified_count'),
        ('tokens_per_surfaced', 'total_tokens', 'surfaced_count'),
        ('tool_calls_per_surfaced', 'tool_calls', 'surfaced_count'),
    ] %}
        select
            run_id as owner_name,
            gold_set,
            '{{ metric }}' as metric,
            {{ numerator }} as numerator,
            {{ denominator }} as denominator
        from {{ ref('run_transcript_metrics') }}
        where {{ numerator }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select figures.*
from figures
left join sums
    on
        figures.owner_name = sums.owner_name
        and figures.gold_set is not distinct from sums.gold_set
        and figures.metric = sums.metric
where figures.numerator != coalesce(sums.numerator, 0) or figures.denominator != coalesce(sums.denominator, 0)
