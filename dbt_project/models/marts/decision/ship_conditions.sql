-- One row per ablation and condition of the ship decision: precision against all six comparators, and recall against
-- the two baselines. Every comparison is written so that a null cannot pass it.
with margins as (
    select
        study,
        max_by(recall_margin, commit_number) as recall_margin
    from {{ source('events', 'recall_margins') }}
    group by study
),

deltas as (
    select
        deltas.*,
        arms.arm_number,
        arms.left_out_gate,
        concat_ws('; ', full_arm.invalid_because, arms.invalid_because) as invalid_because,
        gates.what_to_plant,
        coalesce(margins.recall_margin, {{ default_recall_margin() }}) as recall_margin
    from {{ ref('ablation_deltas') }} as deltas
    inner join {{ ref('ablation_arms') }} as arms
        on deltas.ablation_id = arms.ablation_id and deltas.comparator = arms.config
    inner join {{ ref('ablation_arms') }} as full_arm
        on deltas.ablation_id = full_arm.ablation_id and full_arm.config = 'full'
    left join {{ ref('gate_costs') }} as gates
        on deltas.ablation_id = gates.ablation_id and arms.left_out_gate = gates.gate
    left join margins on deltas.study = margins.study
),

conditions as (
    {% for measure, threshold, pair_count, point_rule, applies in [
        ('precision', 'cast(0 as double)', 'positive_count + negative_count',
            'precision_delta > 0'
            ~ ' or (left_out_gate is not null and comparator_negatives_surfaced > full_negatives_surfaced)', 'true'),
        ('recall', '0 - recall_margin', 'positive_count', 'recall_delta >= -recall_margin', 'left_out_gate is null'),
    ] %}
        select
            *,
            '{{ measure }}' as measure,
            {{ measure }}_delta as estimate,
            {{ measure }}_delta_low as low,
            {{ measure }}_delta_high as high,
            {{ measure }}_delta_refuting_high as refuting_high,
            {{ threshold }} as threshold,
            {{ pair_count }} as pair_count,
            coalesce(status = 'valid' and ({{ point_rule }}), false) as passes_protocol_gate
        from deltas
        where {{ applies }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

settling as (
    select
        conditions.ablation_id,
        conditions.comparator,
        conditions.measure,
        min(limits.scale) as scale
    from conditions
    inner join {{ ref('int_delta_limits') }} as limits on {{ same_comparison('conditions', 'limits') }}
    {% set limit = "case conditions.measure when 'recall' then limits.recall_limit else limits.precision_limit end" %}
    where
        (
            limits.limit_name = 'low'
            and conditions.estimate > conditions.threshold
            and {{ limit }} > conditions.threshold
        )
        or (
            limits.limit_name = 'refuting_high'
            and conditions.estimate < conditions.threshold
            and {{ limit }} < conditions.threshold
        )
    group by conditions.ablation_id, conditions.comparator, conditions.measure
),

judged as (
    select
        conditions.*,
        cast(ceil((settling.scale - 1) * conditions.pair_count - 1e-9) as bigint) as more_pairs,
        case
            when conditions.status in ('invalid_arm', 'missing_arm') then conditions.status
            -- A loss on the diseases that both arms ran stands, but a gain must cover all that either ran.
            when conditions.refuting_high < conditions.threshold then 'refuted'
            when conditions.status != 'valid' then conditions.status
            when conditions.low > conditions.threshold then 'holds'
            when conditions.what_to_plant is not null then 'untestable'
            when conditions.low is null then 'undefined'
            else 'too_few_pairs'
        end as outcome
    from conditions
    left join settling on {{ same_comparison('conditions', 'settling') }} and conditions.measure = settling.measure
)

select
    {{ ablation_columns('judged') }},
    measure,
    comparator,
    case when outcome in ('holds', 'refuted') then outcome else 'open' end as status,
    case when outcome not in ('holds', 'refuted') then outcome end as open_because,
    passes_protocol_gate,
    estimate,
    low,
    high,
    refuting_high,
    threshold,
    pair_count,
    case when outcome = 'too_few_pairs' then more_pairs end as more_pairs_needed,
    case
        when outcome not in ('holds', 'refuted')
            then concat_ws(
                '; ',
                case when outcome = 'invalid_arm' then 'mend or withdraw the runs: ' || invalid_because end,
                'run full on ' || diseases_without_full,
                'run ' || comparator || ' on ' || diseases_without_comparator,
                case
                    when
                        outcome = 'missing_arm' and coalesce(diseases_without_full, diseases_without_comparator) is null
                        then 'run full and ' || comparator
                    when outcome = 'undefined' and measure = 'recall'
                        then 'add positives that were established after the cutoff to gold'
                    when outcome = 'undefined'
                        then 'an arm surfaced no labelled pair: add gold for the candidates that the arms consider'
                    when outcome = 'too_few_pairs' and more_pairs is null
                        then 'the estimate is at its threshold, or too near it for 100 times the gold to settle it'
                    when outcome = 'too_few_pairs'
                        then
                            'about ' || cast(more_pairs as string) || ' more gold '
                            || case measure when 'recall' then 'positive(s)' else 'pair(s)' end
                            || ' at these rates would '
                            || case when estimate > threshold then 'show it' else 'refute it' end
                end,
                left_out_gate || ' met no planted negative and is untestable, so ' || what_to_plant
            )
    end as what_would_settle_it
from judged
order by {{ ablation_order('judged') }}, measure, arm_number
