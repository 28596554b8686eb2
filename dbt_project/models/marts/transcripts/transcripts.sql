-- One row per transcript: a conversation with its subagents and continuations, or a sample of an Inspect log.
with blocks as (
    select
        transcript_id,
        {% for name, condition in block_counts().items() %}
            count(*) filter (where {{ condition }}) as {{ name }}{% if not loop.last %},{% endif %}
        {% endfor %}
    from {{ ref('int_transcript_blocks') }}
    group by transcript_id
),

spends as (
    select
        transcript_id,
        {% for name, (spender, amount) in token_counts().items() %}
            cast(sum(case when spender = '{{ spender }}' then {{ amount }} end) as bigint) as {{ name }},
        {% endfor %}
        cast(sum(failed_turn_count) as bigint) as failed_turn_count,
        max(is_lower_bound) as is_lower_bound
    from {{ ref('int_token_spends') }}
    group by transcript_id
),

files as (
    select
        transcript_id,
        count(distinct attachment_id) as file_count
    from {{ ref('int_transcript_parts') }}
    group by transcript_id
)

select
    heads.transcript_id,
    heads.transcript_name,
    heads.run_id,
    coalesce(runs.run_name, heads.file_name) as run_name,
    {% for column in ['study', 'config', 'version', 'model', 'disease', 'disease_key', 'cutoff', 'is_synthetic'] %}
        case when heads.run_id is null then heads.{{ column }} else runs.{{ column }} end as {{ column }},
    {% endfor %}
    heads.format,
    heads.log_id,
    heads.sample_id,
    heads.log_status,
    heads.error is not null or coalesce(spends.failed_turn_count, 0) > 0 as is_error,
    files.file_count,
    {% for name in block_counts() %}
        coalesce(blocks.{{ name }}, 0) as {{ name }},
    {% endfor %}
    -- Where no model replied, nothing was spent. Otherwise a file that does not say leaves the count unknown.
    {% for name, (spender, _) in token_counts().items() %}
        {% if spender == 'agent' %}
            coalesce(spends.{{ name }}, case when coalesce(blocks.assistant_messages, 0) = 0 then 0 end) as {{ name }},
        {% else %}
            spends.{{ name }},
        {% endif %}
    {% endfor %}
    coalesce(spends.is_lower_bound, false) as is_lower_bound,
    heads.folder,
    {{ origin('heads') }}
from {{ ref('int_transcript_parts') }} as heads
inner join files on heads.transcript_id = files.transcript_id
left join {{ ref('int_run_versions') }} as runs on heads.run_id = runs.run_id and runs.is_current
left join blocks on heads.transcript_id = blocks.transcript_id
left join spends on heads.transcript_id = spends.transcript_id
where heads.part_number = 1
order by run_name, heads.transcript_name, heads.transcript_id
