-- One row per number that transcripts give and input row behind it, misses included.
-- Counts of messages and tokens have a row for each transcript and file, which points at the first that it counts.
{% set place = ['folder', 'event_id', 'file', 'sha256', 'line', 'pointer'] %}
with checks as (
    select
        verdicts.*,
        scorings.run_name,
        scorings.study,
        scorings.config,
        scorings.gold_set
    from {{ ref('int_evidence_verdicts') }} as verdicts
    inner join {{ ref('int_scorings') }} as scorings on verdicts.scoring_id = scorings.scoring_id
),

amounts as (
    {% for name, condition in block_counts().items() %}
        select
            transcript_id,
            '{{ name }}' as metric,
            1 as amount,
            {{ place | join(', ') }}
        from {{ ref('int_transcript_blocks') }}
        where {{ condition }}
        union all
    {% endfor %}
    {% for name, (spender, amount) in token_counts().items() %}
        select
            transcript_id,
            '{{ name }}' as metric,
            {{ amount }} as amount,
            {{ place | join(', ') }}
        from {{ ref('int_token_spends') }}
        where spender = '{{ spender }}' and {{ amount }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

per_file as (
    select
        *,
        cast(sum(amount) over (partition by transcript_id, metric, folder, file) as bigint) as file_amount,
        row_number() over (
            partition by transcript_id, metric, folder, file order by line nulls first, pointer nulls first, event_id
        ) as row_in_file
    from amounts
),

spent as (
    select
        {{ run_columns('transcripts') }},
        per_file.metric,
        per_file.file_amount,
        transcripts.transcript_name,
        per_file.folder,
        {{ origin('per_file') }}
    from per_file
    inner join {{ ref('transcripts') }} as transcripts on per_file.transcript_id = transcripts.transcript_id
    where per_file.row_in_file = 1
),

costs as (
    {% for metric, amount in [('tokens_per_surfaced', 'total_tokens'), ('tool_calls_per_surfaced', 'tool_calls')] %}
        select
            run_id,
            gold_set,
            '{{ metric }}' as metric,
            '{{ amount }}' as amount_metric
        from {{ ref('run_transcript_metrics') }}
        where {{ amount }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

evidence as (
    select
        {{ run_columns('spent') }},
        metrics.gold_set,
        metrics.metric,
        'transcript' as role,
        spent.file_amount as numerator,
        0 as denominator,
        cast(null as string) as drug,
        cast(null as string) as disease,
        spent.transcript_name as detail,
        spent.folder,
        {{ origin('spent') }}
    from spent
    inner join costs as metrics on spent.run_id = metrics.run_id and spent.metric = metrics.amount_metric

    union all

    select
        {{ run_columns('spent') }},
        cast(null as string) as gold_set,
        spent.metric,
        'transcript' as role,
        spent.file_amount as numerator,
        0 as denominator,
        cast(null as string) as drug,
        cast(null as string) as disease,
        spent.transcript_name as detail,
        spent.folder,
        {{ origin('spent') }}
    from spent

    union all

    select
        {{ run_columns('surfaced') }},
        costs.gold_set,
        costs.metric,
        'surfaced' as role,
        0 as numerator,
        1 as denominator,
        surfaced.drug,
        surfaced.disease,
        cast(null as string) as detail,
        surfaced.folder,
        {{ origin('surfaced') }}
    from costs
    inner join {{ ref('metric_evidence') }} as surfaced
        on costs.run_id = surfaced.run_id and costs.gold_set is not distinct from surfaced.gold_set
    where surfaced.metric = 'surfaced_count'

    {# Metric, role, which rows it is for, what each adds to the two sums, and whose line it points at. #}
    {% set rate = 'verified_evidence_rate' %}
    {% for metric, role, condition, numerator, denominator, prefix in [
        (rate, 'verified', "is_first_source and verdict = 'verified'", 1, 1, ''),
        (rate, 'unverified', "is_first_source and verdict = 'unverified'", 0, 1, ''),
        (rate, 'unknown', "is_first_source and verdict = 'unknown'", 0, 0, ''),
        (rate, 'retrieved', "source_verdict = 'verified'", 0, 0, 'result_'),
        (rate, 'not_retrieved', "source_verdict = 'unverified' and source_id is not null", 0, 0, 'fragment_'),
        (rate, 'not_checkable', "source_verdict = 'unknown'", 0, 0, 'fragment_'),
        ('verified_count', 'verified', "is_first_source and verdict = 'verified'", 1, 0, ''),
        ('unverified_count', 'unverified', "is_first_source and verdict = 'unverified'", 1, 0, ''),
        ('unknown_count', 'unknown', "is_first_source and verdict = 'unknown'", 1, 0, ''),
    ] %}
        union all

        select
            {{ run_columns('checks') }},
            gold_set,
            '{{ metric }}' as metric,
            '{{ role }}' as role,
            {{ numerator }} as numerator,
            {{ denominator }} as denominator,
            drug,
            disease,
            {{ "concat_ws(': ', source_id, tool_name, gap)" if prefix else 'cast(null as string)' }} as detail,
            {{ 'result_folder as folder' if prefix == 'result_' else 'folder' }},
            {{ origin('checks', prefix) }}
        from checks
        where {{ condition }}
    {% endfor %}
)

select
    {{ run_columns('evidence') }},
    gold_set,
    metric,
    role,
    cast(numerator as bigint) as numerator,
    cast(denominator as bigint) as denominator,
    drug,
    disease,
    cast(null as string) as match_rule,
    detail,
    folder,
    {{ origin('evidence') }}
from evidence
order by
    run_name, run_id nulls first, gold_set nulls first, metric, drug nulls first, disease nulls first, role,
    detail nulls first, file, event_id
