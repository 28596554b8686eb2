-- Each number must come out again from the evidence rows that a reviewer is shown for it.
{% set rates = [
    'rediscovery_recall', 'precision', 'planted_negative_kill_rate', 'planted_negative_coverage', 'groundedness',
    'novelty_gate_ok',
] %}
{% set counts = [
    'fragment_count', 'candidates_considered', 'surfaced_count', 'killed_count', 'unlabelled_count',
    'planted_negatives_surfaced', 'hypotheses_fully_grounded',
] %}

with stated as (
    {% for metric in rates + counts %}
        select
            run_id,
            gold_set,
            '{{ metric }}' as metric,
            cast({{ metric if metric in rates else 'coalesce(' ~ metric ~ ', 0)' }} as double) as stated_value,
            {{ 'true' if metric in rates else 'false' }} as is_rate
        from {{ ref('run_metrics') }}
        union all
    {% endfor %}
    select
        run_id,
        gold_set,
        'per_gate_kills ' || gate as metric,
        cast(kill_count as double) as stated_value,
        false as is_rate
    from {{ ref('gate_kills') }}
),

summed as (
    select
        run_id,
        gold_set,
        case when metric = 'per_gate_kills' then metric || ' ' || detail else metric end as metric,
        sum(numerator) as numerator,
        sum(denominator) as denominator
    from {{ ref('metric_evidence') }}
    group by run_id, gold_set, case when metric = 'per_gate_kills' then metric || ' ' || detail else metric end
)

select
    coalesce(stated.run_id, summed.run_id) as run_id,
    coalesce(stated.metric, summed.metric) as metric,
    stated.stated_value,
    summed.numerator,
    summed.denominator
from stated
full outer join summed
    on
        stated.run_id = summed.run_id
        and coalesce(stated.gold_set, '') = coalesce(summed.gold_set, '')
        and stated.metric = summed.metric
where
    stated.stated_value is distinct from case
        when stated.is_rate then {{ rounded(ratio('summed.numerator', 'summed.denominator')) }}
        else coalesce(summed.numerator, 0)
    end
