-- One row per study, criterion and two raters who graded the same items.
{% set names = 'study, is_synthetic, kind, criterion, scale, rater_a, rater_a_kind, rater_b, rater_b_kind' %}
with grades as (
    select grades.*
    from {{ ref('int_grades') }} as grades
    inner join {{ ref('int_cell_members') }} as members on grades.member_id = members.member_id
    where grades.value is not null and members.is_first
),

-- Distinct, because a blinded item that stands for the same text in several runs was graded once.
both_graded as (
    select distinct
        a.study,
        a.is_synthetic,
        a.kind,
        a.criterion,
        a.scale,
        a.rater as rater_a,
        a.rater_kind as rater_a_kind,
        b.rater as rater_b,
        b.rater_kind as rater_b_kind,
        a.event_id as event_a,
        b.event_id as event_b,
        a.value as value_a,
        b.value as value_b,
        a.number as number_a,
        b.number as number_b
    from grades as a
    inner join grades as b on {{ same('a', 'b', ['member_id', 'item_id', 'criterion']) }}
    where a.rater_kind > b.rater_kind or (a.rater_kind = b.rater_kind and a.rater < b.rater)
),

pairs as (
    select
        *,
        {{ id_of(names.split(', ')) }} as pair_id
    from both_graded
),

observed as (
    select
        pair_id,
        {{ names }},
        count(*) as item_count,
        count(*) filter (where value_a != value_b) as plain,
        sum(abs(number_a - number_b)) as linear,
        sum((number_a - number_b) * (number_a - number_b)) as quadratic,
        sum(number_a - number_b) as gap
    from pairs
    group by pair_id, {{ names }}
),

{% for side in ['a', 'b'] %}
    margins_{{ side }} as (
        select
            pair_id,
            value_{{ side }} as value,
            number_{{ side }} as number,
            count(*) as total
        from pairs
        group by pair_id, value_{{ side }}, number_{{ side }}
    ),
{% endfor %}

expected as (
    select
        a.pair_id,
        sum(case when a.value != b.value then a.total * b.total else 0 end) as plain,
        sum(a.total * b.total * abs(a.number - b.number)) as linear,
        sum(a.total * b.total * (a.number - b.number) * (a.number - b.number)) as quadratic
    from margins_a as a
    inner join margins_b as b on a.pair_id = b.pair_id
    group by a.pair_id
),

alphas as (
    select
        observed.pair_id,
        alphas.alpha_nominal,
        case when observed.scale = 'score' then alphas.alpha_ordinal end as alpha_ordinal,
        case when observed.scale = 'score' then alphas.alpha_interval end as alpha_interval,
        {{ rounded_difference(
            "case when observed.scale = 'score' then alphas.alpha_ordinal else alphas.alpha_nominal end"
        ) }} as alpha
    from observed
    inner join {{ ref('int_alphas') }} as alphas
        on alphas.topic_id = {{ id_of([
            'observed.study', 'observed.is_synthetic', 'observed.kind', 'observed.criterion',
        ]) }}
)

select
    {% for name in names.split(', ') %}
        observed.{{ name }},
    {% endfor %}
    observed.item_count,
    {{ rate_with_interval('agreement', 'observed.item_count - observed.plain', 'observed.item_count') }},
    {% for name, weights in [('cohen', 'plain'), ('linear', 'linear'), ('weighted', 'quadratic')] %}
        {{ rounded_difference('1 - ' ~ ratio('observed.item_count * observed.' ~ weights, 'expected.' ~ weights)) }}
            as {{ name }}_kappa,
    {% endfor %}
    {{ rounded_difference(ratio('observed.gap', 'observed.item_count')) }} as mean_gap,
    alphas.alpha as krippendorff_alpha,
    case
        when alphas.alpha >= 0.8 then 'reliable'
        when alphas.alpha >= 0.667 then 'tentative'
        when alphas.alpha < 0.667 then 'unreliable'
    end as reliability,
    {{ rounded_difference('alphas.alpha_nominal') }} as alpha_nominal,
    {{ rounded_difference('alphas.alpha_ordinal') }} as alpha_ordinal,
    {{ rounded_difference('alphas.alpha_interval') }} as alpha_interval
from observed
inner join expected on observed.pair_id = expected.pair_id
left join alphas on observed.pair_id = alphas.pair_id
order by observed.study, observed.kind, observed.criterion, observed.rater_a, observed.rater_b, observed.pair_id
