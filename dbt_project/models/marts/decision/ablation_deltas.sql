-- One row per ablation and comparator: the full arm minus the comparator, paired on the same gold pairs.
with arms as (
    select * from {{ ref('ablation_arms') }}
),

disease_lists as (
    select
        ablation_id,
        comparator,
        lacking,
        count(*) as disease_count,
        {{ first_names('disease', 'disease_rank') }} as diseases
    from {{ ref('int_comparison_diseases') }}
    group by ablation_id, comparator, lacking
),

coverage as (
    select
        ablation_id,
        comparator,
        max(case when lacking = 'neither' then disease_count end) as disease_count,
        max(case when lacking = 'neither' then diseases end) as diseases,
        max(case when lacking = 'full' then diseases end) as diseases_without_full,
        max(case when lacking = 'comparator' then diseases end) as diseases_without_comparator
    from disease_lists
    group by ablation_id, comparator
),

limits as (
    select
        ablation_id,
        comparator,
        {% for measure in ['precision', 'recall'] %}
            {% set outer = loop %}
            {% for name in ['low', 'high', 'refuting_high'] %}
                max(case when limit_name = '{{ name }}' then {{ measure }}_limit end)
                    as {{ measure }}_delta_{{ name }}{% if not (loop.last and outer.last) %},{% endif %}
            {% endfor %}
        {% endfor %}
    from {{ ref('int_delta_limits') }}
    where scale = 1
    group by ablation_id, comparator
),

sums as (
    select
        *,
        {{ ratio('positive_x', 'positive_x + negative_x') }} as full_precision,
        {{ ratio('positive_w', 'positive_w + negative_w') }} as comparator_precision
    from {{ ref('int_comparisons') }}
)

select
    {{ ablation_columns('arms') }},
    arms.config as comparator,
    case
        when coalesce(full_arm.invalid_because, arms.invalid_because) is not null then 'invalid_arm'
        when coverage.disease_count is null then 'missing_arm'
        when coalesce(coverage.diseases_without_full, coverage.diseases_without_comparator) is not null
            then 'missing_disease'
        else 'valid'
    end as status,
    coalesce(coverage.disease_count, 0) as disease_count,
    coverage.diseases,
    coverage.diseases_without_full,
    coverage.diseases_without_comparator,
    sums.positive_count,
    sums.negative_count,
    {{ rounded('sums.negative_x') }} as full_negatives_surfaced,
    {{ rounded('sums.negative_w') }} as comparator_negatives_surfaced,
    {{ rounded('sums.full_precision') }} as full_precision,
    {{ rounded('sums.comparator_precision') }} as comparator_precision,
    {{ rounded_difference('sums.full_precision - sums.comparator_precision') }} as precision_delta,
    limits.precision_delta_low,
    limits.precision_delta_high,
    limits.precision_delta_refuting_high,
    {{ rounded(root('sums.precision_variance')) }} as precision_delta_standard_error,
    {{ rounded(ratio('sums.positive_x', 'sums.positive_count')) }} as full_recall,
    {{ rounded(ratio('sums.positive_w', 'sums.positive_count')) }} as comparator_recall,
    {{ rounded_difference('sums.recall_delta') }} as recall_delta,
    limits.recall_delta_low,
    limits.recall_delta_high,
    limits.recall_delta_refuting_high,
    {{ rounded('sums.replicate_factor') }} as replicate_factor,
    {{ rounded('sums.run_variance') }} as run_variance,
    sums.is_run_variance_measured
from arms
inner join arms as full_arm on arms.ablation_id = full_arm.ablation_id and full_arm.config = 'full'
{% for relation in ['coverage', 'sums', 'limits'] %}
    left join {{ relation }}
        on arms.ablation_id = {{ relation }}.ablation_id and arms.config = {{ relation }}.comparator
{% endfor %}
where arms.config != 'full'
order by {{ ablation_order('arms') }}, arms.arm_number
