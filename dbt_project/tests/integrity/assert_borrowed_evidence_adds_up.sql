-- The counts and bounds that `explain` builds from other numbers' rows must come out again from those rows.
{% set rates = ['precision_if_unlabelled_false', 'precision_if_unlabelled_true'] %}
{% set counts = [
    'eligible_positive_count', 'rediscovered_count', 'planted_negative_count', 'planted_negatives_considered',
    'planted_negatives_killed', 'step_count', 'grounded_step_count', 'novelty_violation_count',
] %}
{% set kill_counts = ['negatives_killed', 'positives_killed', 'unlabelled_killed'] %}

with stated as (
    {% for metric in rates + counts + kill_counts %}
        select
            run_id,
            coalesce(gold_set, '') as gold_set,
            '{{ metric }}' as metric,
            {{ 'gate' if metric in kill_counts else "''" }} as gate,
            cast({{ metric }} as double) as stated_value,
            {{ 'true' if metric in rates else 'false' }} as is_rate
        from {{ ref('gate_kills' if metric in kill_counts else 'run_metrics') }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

summed as (
    select
        evidence.run_id,
        coalesce(evidence.gold_set, '') as gold_set,
        parts.metric,
        '' as gate,
        {% for side in ['numerator', 'denominator'] %}
            sum(
                case parts.{{ side }}_from
                    when 'numerator' then evidence.numerator when 'denominator' then evidence.denominator else 0
                end
            ) as {{ side }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('metric_evidence') }} as evidence
    inner join {{ ref('int_metric_parts') }} as parts
        on evidence.metric = parts.evidence_metric and evidence.role = coalesce(parts.evidence_role, evidence.role)
    group by evidence.run_id, evidence.gold_set, parts.metric

    union all

    select
        run_id,
        coalesce(gold_set, '') as gold_set,
        metric,
        detail as gate,
        sum(numerator) as numerator,
        sum(denominator) as denominator
    from {{ ref('supplementary_evidence') }}
    group by run_id, gold_set, metric, detail
)

select
    stated.*,
    summed.numerator,
    summed.denominator
from stated
left join summed
    on
        stated.run_id = summed.run_id
        and stated.gold_set = summed.gold_set
        and stated.metric = summed.metric
        and stated.gate = summed.gate
where
    stated.stated_value is distinct from case
        when stated.is_rate then {{ rounded(ratio('summed.numerator', 'summed.denominator')) }}
        else coalesce(summed.numerator, 0)
    end
