-- One row per cell, gold set and yes/no criterion.
with counts as (
    select
        {{ cell_columns('members') }},
        items.kind,
        items.criterion,
        count(*) as item_count,
        count(*) filter (where items.verdict = 'yes') as yes_count,
        count(*) filter (where items.verdict in ('yes', 'no')) as verdict_count,
        count(*) filter (where items.verdict = 'tie') as tie_count,
        count(*) filter (where items.verdict = 'ungraded') as ungraded_count,
        count(*) filter (where items.verdict in ('yes', 'no') and items.decided_by = 'model') as model_verdict_count,
        count(distinct case when items.verdict in ('yes', 'no') then items.member_id end) as graded_run_count,
        count(distinct case when items.verdict in ('yes', 'no') then items.repeat_id end) as distinct_count
    from {{ ref('int_graded_items') }} as items
    inner join {{ ref('int_cell_members') }} as members on items.member_id = members.member_id
    where items.scale = 'yes_no'
    group by {{ cell_columns('members') }}, items.kind, items.criterion
),

-- Replicates meet the same pairs, and epochs repeat a sample. Other transcripts are each an observation.
repeated as (
    select
        *,
        case when kind = 'transcript' then {{ ratio('verdict_count', 'distinct_count') }} else graded_run_count end
            as repeat_count
    from counts
)

select
    {{ cell_columns('repeated') }},
    repeated.kind,
    repeated.criterion,
    {{ replicated_rate_with_interval('rate', 'yes_count', 'verdict_count', 'repeat_count') }},
    {{ graded_by('verdict_count - model_verdict_count', 'model_verdict_count') }} as graded_by,
    repeated.yes_count,
    repeated.verdict_count,
    repeated.model_verdict_count,
    repeated.tie_count,
    repeated.ungraded_count,
    repeated.item_count
from repeated
order by
    repeated.study, repeated.criterion, repeated.kind, repeated.config, repeated.cell_id, repeated.gold_set nulls first
