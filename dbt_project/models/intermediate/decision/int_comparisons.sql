-- One row per ablation and comparator that shares a gold pair with the full arm: the sums that the intervals need.
-- The unit is the gold pair. x is the share of the full arm's runs that surfaced it, and w the comparator's.
with shared as (
    select * from {{ ref('int_comparison_diseases') }}
    where lacking = 'neither'
),

pairs as (
    select
        shared.ablation_id,
        shared.comparator,
        shares.label,
        -- Runs of several diseases can surface one negative, which is still one pair.
        least(1, {{ exact_sum("case when shares.config = 'full' then shares.surfaced_share end") }}) as x,
        least(1, {{ exact_sum("case when shares.config != 'full' then shares.surfaced_share end") }}) as w,
        min(least(shared.full_run_count, shared.comparator_run_count)) as run_count
    from shared
    inner join {{ ref('int_arm_pairs') }} as shares
        on shared.ablation_id = shares.ablation_id and shared.run_disease = shares.run_disease
    where shares.label != 'unlabelled' and shares.config in ('full', shared.comparator)
    group by shared.ablation_id, shared.comparator, shares.label, shares.drug_entity, shares.disease_entity
),

sums as (
    select
        ablation_id,
        comparator,
        {% for label in ['positive', 'negative'] %}
            count(*) filter (where label = '{{ label }}') as {{ label }}_count,
            {% for name in ['x', 'w', 'xx', 'ww', 'xw'] %}
                {{ exact_sum("case when label = '" ~ label ~ "' then " ~ name | join(' * ') ~ ' end') }}
                    as {{ label }}_{{ name }},
            {% endfor %}
        {% endfor %}
        {{ exact_sum("case when label = 'positive' and x > w then x - w end") }} as gained,
        {{ exact_sum("case when label = 'positive' and x < w then w - x end") }} as lost,
        {{ exact_sum("case when label = 'positive' then (x - w) * (x - w) end") }} as squared_differences,
        min(case when label = 'positive' then run_count end) as smallest_run_count
    from pairs
    group by ablation_id, comparator
),

hits as (
    select
        scoring_id,
        disease_entity,
        count(*) as hit_count
    from {{ ref('int_pairs') }}
    where is_hit
    group by scoring_id, disease_entity
),

-- What each run adds to its arm's rediscoveries. A run that spans diseases drifts in all at once, so it stays whole.
contributions as (
    select
        shared.ablation_id,
        shared.comparator,
        runs.config,
        runs.replicate_group,
        {{ exact_sum(ratio('hits.hit_count', 'runs.run_count')) }} as part
    from shared
    inner join {{ ref('int_arm_runs') }} as runs
        on shared.ablation_id = runs.ablation_id and shared.run_disease = runs.run_disease
    left join hits on runs.scoring_id = hits.scoring_id and runs.run_disease = hits.disease_entity
    where runs.config in ('full', shared.comparator)
    group by shared.ablation_id, shared.comparator, runs.config, runs.replicate_group, runs.scoring_id
),

-- The variance of the sum of R parts is R times their sample variance. It is null for a single run.
replicates as (
    select
        ablation_id,
        comparator,
        (count(*) * {{ exact_sum('part * part') }} - {{ exact_sum('part') }} * {{ exact_sum('part') }})
        / nullif(count(*) - 1, 0) as hit_variance
    from contributions
    group by ablation_id, comparator, config, replicate_group
),

spreads as (
    select
        ablation_id,
        comparator,
        greatest(0, {{ exact_sum('hit_variance') }}) as hit_variance,
        count(hit_variance) = count(*) as is_run_variance_measured
    from replicates
    group by ablation_id, comparator
),

centred as (
    select
        *,
        {{ ratio('gained - lost', 'positive_count') }} as recall_delta,
        {{ ratio('(gained - lost) * (gained - lost)', 'positive_count') }} as centring,
        {{ precision_delta_variance() }} as precision_variance
    from sums
)

select
    centred.*,
    -- How much replicates have averaged out the noise within a pair. Undefined, so 1, if all pairs differ alike.
    case
        when centred.squared_differences - centred.centring < 1e-9 then 1
        else greatest(1, least(
            centred.smallest_run_count,
            (centred.gained + centred.lost - centred.centring) / (centred.squared_differences - centred.centring)
        ))
    end as replicate_factor,
    {{ ratio('spreads.hit_variance', 'centred.positive_count * centred.positive_count') }} as run_variance,
    spreads.is_run_variance_measured
from centred
inner join spreads on {{ same_comparison('centred', 'spreads') }}
