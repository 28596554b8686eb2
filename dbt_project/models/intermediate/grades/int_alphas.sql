-- One row per study and criterion that two people graded: Krippendorff's alpha over all of its people.
with ratings as (
    select
        grades.*,
        {{ id_of(['grades.study', 'grades.is_synthetic', 'grades.kind', 'grades.criterion']) }} as topic_id
    from {{ ref('int_grades') }} as grades
    inner join {{ ref('int_cell_members') }} as members on grades.member_id = members.member_id
    where grades.rater_kind = 'human' and grades.value is not null and members.is_first
),

-- A blinded item that stands for the same text in several runs was rated once, and is one unit.
rated_items as (
    select
        topic_id,
        member_id,
        item_id,
        count(*) as rating_count,
        {{ sorted_list('event_id') }} as unit_id
    from ratings
    group by topic_id, member_id, item_id
    having count(*) > 1
),

unit_values as (
    select
        ratings.topic_id,
        rated_items.unit_id,
        rated_items.rating_count,
        ratings.value,
        ratings.number,
        count(distinct ratings.event_id) as value_count
    from ratings
    inner join rated_items on {{ same('ratings', 'rated_items', ['topic_id', 'member_id', 'item_id']) }}
    group by ratings.topic_id, rated_items.unit_id, rated_items.rating_count, ratings.value, ratings.number
),

totals as (
    select
        topic_id,
        value,
        number,
        cast(sum(value_count) as double) as total
    from unit_values
    group by topic_id, value, number
),

-- The ordinal distance between two values is the squared difference of their mid-ranks.
margins as (
    select
        *,
        sum(total) over (partition by topic_id order by number nulls last, value) - total / 2 as mid_rank,
        sum(total) over (partition by topic_id) as grand_total
    from totals
),

coincidences as (
    select
        one.topic_id,
        one.value as value_a,
        other.value as value_b,
        {{ exact_sum(ratio('one.value_count * other.value_count', 'one.rating_count - 1')) }} as observed
    from unit_values as one
    inner join unit_values as other on {{ same('one', 'other', ['topic_id', 'unit_id']) }} and one.value != other.value
    group by one.topic_id, one.value, other.value
),

disagreements as (
    select
        one.topic_id,
        coalesce(coincidences.observed, 0) as observed,
        {{ ratio('one.total * other.total', 'one.grand_total - 1') }} as expected,
        1 as nominal_distance,
        power(one.mid_rank - other.mid_rank, 2) as ordinal_distance,
        power(one.number - other.number, 2) as interval_distance
    from margins as one
    inner join margins as other on one.topic_id = other.topic_id and one.value != other.value
    left join coincidences
        on
            one.topic_id = coincidences.topic_id
            and one.value = coincidences.value_a
            and other.value = coincidences.value_b
)

select
    topic_id,
    {% for level in ['nominal', 'ordinal', 'interval'] %}
        1 - {{ ratio(exact_sum('observed * ' ~ level ~ '_distance'), exact_sum('expected * ' ~ level ~ '_distance')) }}
            as alpha_{{ level }}{% if not loop.last %},{% endif %}
    {% endfor %}
from disagreements
group by topic_id
