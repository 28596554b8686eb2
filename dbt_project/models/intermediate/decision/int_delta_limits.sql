-- One row per comparison, limit and scale: that limit of the differences in recall and in precision.
-- Scale 1 is the study itself. A larger one has that many times the gold pairs at the same rates, to say how many
-- more would settle a condition.
with limits as (
    select * from (
        values ('low', -1, {{ z_95() }}), ('high', 1, {{ z_95() }}), ('refuting_high', 1, {{ z_refuting() }})
    ) as named (limit_name, side, z)  -- noqa: AL05
),

scales as (
    select cast(percent as double) / 100 as scale
    from (values {% for power in range(50) %}({{ (100 * 1.1 ** power) | round | int }}){% if not loop.last %},{% endif %}{% endfor %}) as grid (percent)  -- noqa: AL05, LT01, LT05
),

wanted as (
    select
        comparisons.*,
        limits.*,
        scales.scale
    from {{ ref('int_comparisons') }} as comparisons
    cross join limits
    cross join scales
    where scales.scale = 1 or limits.limit_name != 'high'
),

-- Six pseudo-pairs of weight 1/2 keep the interval honest where a precision is 0 or 1: for each label, one that both
-- arms surface, and one that each surfaces alone.
padded as (
    select
        ablation_id,
        comparator,
        limit_name,
        scale,
        side,
        z,
        {% for label in ['positive', 'negative'] %}
            {% for name, pseudo in [('x', 1), ('w', 1), ('xx', 1), ('ww', 1), ('xw', 0.5)] %}
                scale * {{ label }}_{{ name }} + {{ pseudo }} as {{ label }}_{{ name }},
            {% endfor %}
        {% endfor %}
        precision_variance is not null as has_precision,
        recall_delta,
        run_variance / scale as run_variance
    from wanted
),

-- Tango's score interval. Its upper limit is minus the lower limit with the arms swapped, so only lower limits are
-- searched for: between -1 and the estimate, where the score falls as the trial difference t rises.
bracket_0 as (
    select
        ablation_id,
        comparator,
        limit_name,
        scale,
        z,
        scale * replicate_factor * case when side < 0 then gained else lost end as b,
        scale * replicate_factor * case when side < 0 then lost else gained end as c,
        scale * replicate_factor * positive_count as n,
        cast(-1 as double) as low,
        1 - side * recall_delta as width
    from wanted
    where positive_count > 0
),

cuts as (
    select 8 * eights.digit + ones.digit as cut
    from (values (0), (1), (2), (3)) as eights (digit)
    cross join (values (0), (1), (2), (3), (4), (5), (6), (7)) as ones (digit)
),

-- Forty bisections, five at a time: of 32 equal parts, keep the last that starts below the limit. Each round is an
-- aggregate, which no planner inlines into the next.
{% set t = '(low + width * cut / 32)' %}
{% set slope = '((2 * n - b + c) * ' ~ t ~ ' - b - c)' %}
{% set spread = t ~ ' * (1 - ' ~ t ~ ')' %}
{% set twice_q = '(sqrt(greatest(0, ' ~ slope ~ ' * ' ~ slope ~ ' + 8 * n * c * ' ~ spread ~ ')) - ' ~ slope ~ ')'
    ~ ' / (2 * n)' %}
{% set is_below = 'b - c - n * ' ~ t ~ ' > z * sqrt(greatest(0, n * (' ~ twice_q ~ ' + ' ~ spread ~ ')))' %}
-- noqa: disable=RF02
{% for round in range(8) %}
    bracket_{{ round + 1 }} as (
        select
            ablation_id,
            comparator,
            limit_name,
            scale,
            z,
            b,
            c,
            n,
            low + width * max(case when {{ is_below }} then cut else 0 end) / 32 as low,
            width / 32 as width
        from bracket_{{ round }}
        cross join cuts
        group by ablation_id, comparator, limit_name, scale, z, b, c, n, low, width
    ),
{% endfor %}
-- noqa: enable=RF02

reaches as (
    select
        padded.*,
        -padded.side * padded.recall_delta - (brackets.low + brackets.width / 2) as recall_reach
    from padded
    left join bracket_8 as brackets
        on
            {{ same_comparison('padded', 'brackets') }}
            and padded.limit_name = brackets.limit_name
            and padded.scale = brackets.scale
),

unclipped as (
    select
        ablation_id,
        comparator,
        limit_name,
        scale,
        recall_delta + side * sqrt(recall_reach * recall_reach + z * z * run_variance) as recall_limit,
        case
            when has_precision
                then
                    positive_x / (positive_x + negative_x) - positive_w / (positive_w + negative_w)
                    + side * z * {{ root(precision_delta_variance()) }}
        end as precision_limit
    from reaches
)

select
    ablation_id,
    comparator,
    limit_name,
    scale,
    {% for column in ['recall_limit', 'precision_limit'] %}
        {{ rounded_difference('case when abs(' ~ column ~ ') > 1 then sign(' ~ column ~ ') else ' ~ column ~ ' end') }}
            as {{ column }}{% if not loop.last %},{% endif %}
    {% endfor %}
from unclipped
