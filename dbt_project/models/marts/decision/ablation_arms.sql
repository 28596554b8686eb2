-- One row per ablation and arm of the protocol, run or not. Its diseases are pooled, each at its mean per run.
with cells as (
    select
        *,
        bool_or({{ is_protocol_arm('cell_metrics') }}) over (partition by study) as has_study_an_arm
    from {{ ref('cell_metrics') }} as cell_metrics
),

-- Runs of other systems alone make no ablation, unless the study would otherwise have none and so no verdict.
ablations as (
    select distinct
        {{ ablation_columns('cells') }},
        cells.gold_version
    from cells
    where {{ is_protocol_arm('cells') }} or not cells.has_study_an_arm
),

sizes as (
    select
        ablation_id,
        config,
        count(*) filter (where is_first_disease) as run_count,
        count(distinct run_disease) as disease_count,
        min(run_count) as fewest_replicates
    from {{ ref('int_arm_runs') }}
    group by ablation_id, config
),

pairs as (
    select
        ablation_id,
        config,
        label,
        {{ exact_sum('surfaced_share') }} as surfaced_share
    from {{ ref('int_arm_pairs') }}
    group by ablation_id, config, label, drug_entity, disease_entity
),

totals as (
    select
        ablation_id,
        config,
        count(*) filter (where label = 'positive') as positive_count,
        count(*) filter (where label = 'negative') as negative_count,
        {{ exact_sum("case when label = 'positive' then surfaced_share end") }} as hits,
        {{ exact_sum("case when label = 'negative' then least(1, surfaced_share) end") }} as leaks,
        {{ exact_sum("case when label = 'unlabelled' then surfaced_share end") }} as unlabelled
    from pairs
    group by ablation_id, config
),

topics as (
    select
        ablation_id,
        config,
        is_invalidating,
        config || ' ' || problem || ' ' || {{ first_names('subject', 'subject_rank') }} as problem
    from {{ ref('int_arm_problems') }}
    group by ablation_id, config, is_invalidating, problem
),

problems as (
    select
        ablation_id,
        config,
        {{ sorted_list('case when is_invalidating then problem end') }} as invalid_because,
        max(case when not is_invalidating then problem end) as rejected_because
    from topics
    group by ablation_id, config
)

select
    {{ ablation_columns('ablations') }},
    ablations.gold_version,
    protocol.config,
    cast(protocol.arm_number as bigint) as arm_number,
    protocol.left_out_gate,
    case
        when sizes.run_count is null then 'missing'
        when problems.rejected_because is not null then 'rejected'
        when problems.invalid_because is not null then 'invalid'
        else 'valid'
    end as status,
    problems.invalid_because,
    problems.rejected_because,
    coalesce(sizes.run_count, 0) as run_count,
    coalesce(sizes.disease_count, 0) as disease_count,
    sizes.fewest_replicates,
    totals.positive_count,
    totals.negative_count,
    {{ rounded('totals.hits') }} as positives_surfaced,
    case when totals.positive_count + totals.negative_count > 0 then {{ rounded('totals.leaks') }} end
        as negatives_surfaced,
    {{ rounded('totals.unlabelled') }} as unlabelled_surfaced,
    {{ rate_with_interval('rediscovery_recall', 'totals.hits', 'totals.positive_count') }},
    {{ rate_with_interval('precision', 'totals.hits', 'totals.hits + totals.leaks') }},
    {{ rounded(ratio('totals.hits', 'totals.hits + totals.leaks + totals.unlabelled')) }}
        as precision_if_unlabelled_false,
    {{ rounded(ratio('totals.hits + totals.unlabelled', 'totals.hits + totals.leaks + totals.unlabelled')) }}
        as precision_if_unlabelled_true
from ablations
cross join {{ protocol_arms() }}
{% for relation in ['sizes', 'totals', 'problems'] %}
    left join {{ relation }}
        on ablations.ablation_id = {{ relation }}.ablation_id and protocol.config = {{ relation }}.config
{% endfor %}
order by {{ ablation_order('ablations') }}, protocol.arm_number
