-- One row per figure that rests on grades and input row behind it. An item's row carries what it adds to a rate,
-- and the rows of its grades follow as context.
{% set rates = [
    ('grade_rates.rate', "items.scale = 'yes_no'"),
    ('ve_rate', "items.criterion = 've' and items.kind = 'transcript'"),
    ('fp_rate', "items.criterion = 'fp' and items.kind = 'hypothesis' and items.label = 'unlabelled'"),
] %}
{% set no_text = 'cast(null as string)' %}

with grades as (
    select
        grades.*,
        items.item,
        items.drug,
        items.disease,
        items.label,
        items.gate
    from {{ ref('int_grades') }} as grades
    inner join {{ ref('int_gradable_items') }} as items on {{ same('grades', 'items', ['member_id', 'item_id']) }}
),

gold_verdicts as (
    select
        members.member_id,
        scorings.folder,
        scorings.gold_folder,
        pairs.*
    from {{ ref('int_cell_members') }} as members
    inner join {{ ref('int_scorings') }} as scorings on members.scoring_id = scorings.scoring_id
    inner join {{ ref('int_pairs') }} as pairs on members.scoring_id = pairs.scoring_id
    where pairs.is_hit or pairs.is_leak
),

evidence as (
    {% for metric, condition in rates %}
        select
            items.member_id,
            '{{ metric }}' as metric,
            items.verdict as role,
            case when items.verdict = 'yes' then 1 else 0 end as numerator,
            case when items.verdict in ('yes', 'no') then 1 else 0 end as denominator,
            items.kind,
            items.criterion,
            items.item_id,
            items.item,
            items.drug,
            items.disease,
            {{ no_text }} as match_rule,
            {{ no_text }} as gate,
            {{ no_text }} as rater,
            items.decided_by as rater_kind,
            {{ no_text }} as rubric_sha256,
            items.item || coalesce(': graded by a ' || items.decided_by, '') as detail,
            items.folder,
            {{ origin('items') }}
        from {{ ref('int_graded_items') }} as items
        where {{ condition }}
        union all
    {% endfor %}

    {% for metric, condition, gate in [
        (rates[0][0], rates[0][1], no_text),
        (rates[1][0], rates[1][1], no_text),
        (rates[2][0], rates[2][1], no_text),
        ('grade', 'true', no_text),
        ('kill_grade', "items.criterion = 'kill_correct'", audited_gate('items.gate')),
        ('kill_grade', "items.criterion = 'kill_correct'", "'overall'"),
    ] %}
        select
            items.member_id,
            '{{ metric }}' as metric,
            case when items.is_control then 'control_grade' else 'grade' end as role,
            0 as numerator,
            0 as denominator,
            items.kind,
            items.criterion,
            items.item_id,
            items.item,
            items.drug,
            items.disease,
            {{ no_text }} as match_rule,
            {{ gate }} as gate,
            items.rater,
            items.rater_kind,
            items.rubric_sha256,
            items.rater || ' (' || items.rater_kind || '): ' || coalesce(items.value, 'ungraded') as detail,
            items.folder,
            {{ origin('items') }}
        from grades as items
        where {{ condition }}
        union all
    {% endfor %}

    {% for side in ['hypothesis', 'gold'] %}
        select
            pairs.member_id,
            'fp_rate' as metric,
            {{ "case when pairs.is_leak then 'yes' else 'no' end" if loop.first else "'gold_label'" }} as role,
            {{ 'case when pairs.is_leak then 1 else 0 end' if loop.first else 0 }} as numerator,
            {{ 1 if loop.first else 0 }} as denominator,
            'hypothesis' as kind,
            'fp' as criterion,
            pairs.hypothesis_event_id as item_id,
            {{ pair_text('pairs') }} as item,
            pairs.drug,
            pairs.disease,
            pairs.match_rule,
            {% for column in ['gate', 'rater', 'rater_kind', 'rubric_sha256'] %}
                {{ no_text }} as {{ column }},
            {% endfor %}
            'gold lists it as ' || pairs.label as detail,
            {{ 'pairs.folder' if loop.first else 'pairs.gold_folder' }} as folder,
            {{ origin('pairs', side ~ '_') }}
        from gold_verdicts as pairs
        {{ 'union all' if loop.first }}
    {% endfor %}
)

select
    members.cell_id,
    {{ run_columns('members') }},
    members.gold_set,
    evidence.metric,
    evidence.role,
    cast(evidence.numerator as bigint) as numerator,
    cast(evidence.denominator as bigint) as denominator,
    evidence.kind,
    evidence.criterion,
    evidence.item_id,
    evidence.item,
    evidence.drug,
    evidence.disease,
    evidence.match_rule,
    evidence.gate,
    evidence.rater,
    evidence.rater_kind,
    evidence.rubric_sha256,
    evidence.detail,
    evidence.folder,
    {{ origin('evidence') }}
from evidence
inner join {{ ref('int_cell_members') }} as members on evidence.member_id = members.member_id
order by
    members.member_id, evidence.metric, evidence.criterion, evidence.item, evidence.item_id,
    evidence.rater nulls first, evidence.role, evidence.gate nulls first
