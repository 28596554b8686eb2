-- One row per arm, kind of rater and gate, and one for all gates. A kill is a pair and its gate, in however many runs.
with kills as (
    select
        {{ arm_columns('members') }},
        {{ id_of(['members.ablation_id', 'members.config', 'members.is_comparator']) }} as arm_id,
        items.member_id,
        items.item_id,
        {{ audited_gate('items.gate') }} as gate,
        items.repeat_id,
        items.label
    from {{ ref('int_gradable_items') }} as items
    inner join {{ ref('int_cell_members') }} as members on items.member_id = members.member_id
    where items.kind = 'kill'
),

grades as (
    select distinct
        kills.arm_id,
        kills.gate,
        kills.repeat_id,
        kills.label,
        grades.event_id,
        grades.rater_kind,
        grades.number,
        grades.probability,
        grades.is_control
    from kills
    inner join {{ ref('int_grades') }} as grades on {{ same('kills', 'grades', ['member_id', 'item_id']) }}
    where grades.criterion = 'kill_correct'
),

votes as (
    select
        arm_id,
        gate,
        repeat_id,
        rater_kind,
        bool_and(is_control) as is_control,
        count(number) > 0 and 2 * sum(number) = count(number) as is_tie,
        case when 2 * sum(number) > count(number) then 1 when 2 * sum(number) < count(number) then 0 end as verdict
    from grades
    group by arm_id, gate, repeat_id, rater_kind
),

-- What a probability is scored against: the people's verdict, or else gold's.
forecasts as (
    select
        grades.arm_id,
        grades.gate,
        grades.rater_kind,
        grades.probability,
        case
            when grades.is_control then 0
            when people.verdict is not null then people.verdict
            when grades.label = 'negative' then 1
            when grades.label = 'positive' then 0
        end as outcome
    from grades
    left join votes as people
        on {{ same('grades', 'people', ['arm_id', 'gate', 'repeat_id']) }} and people.rater_kind = 'human'
    where grades.probability is not null
),

calibration as (
    select
        arm_id,
        gate,
        rater_kind,
        count(*) as forecast_count,
        sum(outcome) as outcome_count,
        {{ exact_sum('power(probability - outcome, 2)') }} as squared_error
    from forecasts
    where outcome is not null
    group by arm_id, gate, rater_kind
),

{% set tallies = {
    'audited_count': 'not votes.is_control and votes.verdict is not null',
    'correct_count': 'not votes.is_control and votes.verdict = 1',
    'tie_count': 'not votes.is_control and votes.is_tie',
    'control_count': 'votes.is_control and votes.verdict is not null',
    'controls_caught': 'votes.is_control and votes.verdict = 0',
    'upheld_by_people': 'people.verdict = 1 and votes.verdict is not null',
    'upheld_by_both': 'people.verdict = 1 and votes.verdict = 1',
    'overturned_by_people': 'people.verdict = 0 and votes.verdict is not null',
    'overturned_by_both': 'people.verdict = 0 and votes.verdict = 0',
} %}
audits as (
    select distinct
        arm_id,
        rater_kind
    from votes
),

populations as (
    select distinct
        {{ arm_columns('kills') }},
        kills.arm_id,
        kills.gate,
        kills.repeat_id,
        audits.rater_kind
    from kills
    inner join audits on kills.arm_id = audits.arm_id
),

strata as (
    select
        {{ arm_columns('populations') }},
        populations.arm_id,
        populations.rater_kind,
        populations.gate,
        {% for name, condition in tallies.items() %}
            count(*) filter (where {{ condition }}) as {{ name }},
        {% endfor %}
        count(*) as kill_count
    from populations
    left join votes on {{ same('populations', 'votes', ['arm_id', 'gate', 'repeat_id', 'rater_kind']) }}
    left join votes as people
        on
            {{ same('votes', 'people', ['arm_id', 'gate', 'repeat_id']) }}
            and people.rater_kind = 'human'
            and votes.rater_kind = 'model'
    group by {{ arm_columns('populations') }}, populations.arm_id, populations.rater_kind, populations.gate
),

-- Each gate is weighted by its kills. A gate's own row is the same estimate over one stratum.
estimates as (
    {% for gate in ['strata.gate', "'overall'"] %}
        select
            {{ arm_columns('strata') }},
            strata.rater_kind,
            {{ gate }} as gate,
            {% for name in ['kill_count'] + tallies.keys() | list %}
                cast(sum(strata.{{ name }}) as bigint) as {{ name }},
            {% endfor %}
            case
                when min(strata.audited_count) > 0
                    then {{ ratio(
                        exact_sum(ratio('strata.kill_count * strata.correct_count', 'strata.audited_count')),
                        'sum(strata.kill_count)',
                    ) }}
            end as share,
            case
                when min(strata.audited_count) > 0
                    then {{ ratio(
                        'power(sum(strata.kill_count), 2)',
                        exact_sum(ratio('power(strata.kill_count, 2)', 'strata.audited_count')),
                    ) }}
            end as effective_count,
            cast(coalesce(sum(calibration.forecast_count), 0) as bigint) as forecast_count,
            {{ ratio('sum(calibration.outcome_count)', 'sum(calibration.forecast_count)') }} as base_rate,
            {{ ratio(exact_sum('calibration.squared_error'), 'sum(calibration.forecast_count)') }} as brier_score
        from strata
        left join calibration on {{ same('strata', 'calibration', ['arm_id', 'gate', 'rater_kind']) }}
        group by {{ arm_columns('strata') }}, strata.rater_kind{{ ', strata.gate' if loop.first }}
        {{ 'union all' if loop.first }}
    {% endfor %}
)

select
    {{ arm_columns('estimates') }},
    estimates.rater_kind,
    estimates.gate,
    {% for name in ['kill_count'] + tallies.keys() | list %}
        estimates.{{ name }},
    {% endfor %}
    {{ rounded('effective_count') }} as effective_count,
    {{ rate_with_interval('correct_kill_rate', 'least(share, 1) * effective_count', 'effective_count') }},
    estimates.forecast_count,
    {{ rounded('brier_score') }} as brier_score,
    {{ rounded_difference('1 - ' ~ ratio('brier_score', 'base_rate * (1 - base_rate)')) }} as brier_skill,
    {{ rate_with_interval('sensitivity', 'upheld_by_both', 'upheld_by_people') }},
    {{ rate_with_interval('specificity', 'overturned_by_both', 'overturned_by_people') }}
from estimates
order by
    estimates.study, estimates.ablation_id, estimates.config, estimates.is_comparator, estimates.rater_kind,
    estimates.gate = 'overall', estimates.gate
