-- One row per cell member, item and criterion that its study uses, ungraded items included: what the raters said.
with criteria as (
    select distinct
        study,
        is_synthetic,
        kind,
        criterion,
        scale
    from {{ ref('int_grades') }}
    where scale != 'category'
),

votes as (
    select
        member_id,
        item_id,
        criterion,
        {% for rater_kind in ['human', 'model'] %}
            count(number) filter (where rater_kind = '{{ rater_kind }}') as {{ rater_kind }}_count,
            sum(number) filter (where rater_kind = '{{ rater_kind }}')
                as {{ rater_kind }}_sum{% if loop.first %},{% endif %}
        {% endfor %}
    from {{ ref('int_grades') }}
    where not is_control
    group by member_id, item_id, criterion
),

graded as (
    select
        items.*,
        criteria.criterion,
        criteria.scale,
        {{ ratio('votes.human_sum', 'votes.human_count') }} as human_mean,
        {{ ratio('votes.model_sum', 'votes.model_count') }} as model_mean
    from {{ ref('int_gradable_items') }} as items
    inner join {{ ref('int_cell_members') }} as members on items.member_id = members.member_id
    inner join criteria on {{ same('members', 'criteria', ['study', 'is_synthetic']) }} and items.kind = criteria.kind
    left join votes on {{ same('items', 'votes', ['member_id', 'item_id']) }} and criteria.criterion = votes.criterion
)

select
    *,
    -- People outrank models, also when they are tied.
    case when human_mean is not null then 'human' when model_mean is not null then 'model' end as decided_by,
    case
        when scale != 'yes_no' then null
        when coalesce(human_mean, model_mean) > 0.5 then 'yes'
        when coalesce(human_mean, model_mean) < 0.5 then 'no'
        when coalesce(human_mean, model_mean) = 0.5 then 'tie'
        else 'ungraded'
    end as verdict
from graded
