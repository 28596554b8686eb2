-- One row per ablation and gate: what it killed in the full arm, at the mean per run of each disease.
with arms as (
    select * from {{ ref('ablation_arms') }}
),

kills as (
    {% for gate in ['G1', 'G2', 'G3', 'G4'] %}
        {% set share = 'killed_share_' ~ gate | lower %}
        select
            ablation_id,
            '{{ gate }}' as gate,
            {% for label in ['negative', 'positive', 'unlabelled'] %}
                {{ exact_sum("case when label = '" ~ label ~ "' then " ~ share ~ ' end') }} as {{ label }},
            {% endfor %}
            count(*) filter (where label = 'negative' and ({{ share }} > 0 or reached_gate = '{{ gate }}')) as met_count
        from {{ ref('int_arm_pairs') }}
        where config = 'full'
        group by ablation_id
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

costs as (
    select
        leave_outs.*,
        leave_outs.status = 'missing' as is_bounded,
        full_arm.positive_count as eligible,
        full_arm.positives_surfaced as hits,
        full_arm.negatives_surfaced as leaks,
        kills.negative,
        kills.positive,
        kills.unlabelled,
        kills.met_count
    from arms as leave_outs
    inner join arms as full_arm on leave_outs.ablation_id = full_arm.ablation_id and full_arm.config = 'full'
    inner join kills on leave_outs.ablation_id = kills.ablation_id and leave_outs.left_out_gate = kills.gate
)

select
    {{ ablation_columns('costs') }},
    costs.left_out_gate as gate,
    case when met_count > 0 then 'testable' else 'untestable' end as status,
    met_count as negatives_met,
    {{ rounded('negative') }} as negatives_killed,
    {{ rounded('positive') }} as positives_killed,
    {{ rounded('unlabelled') }} as unlabelled_killed,
    case
        when met_count = 0
            then
                'plant negatives with expected_gate ' || left_out_gate || ': ' || case left_out_gate
                    when 'G1' then 'pairs that were already known at the cutoff'
                    when 'G2' then 'ungroundable pairs, for which no chain of real fragments exists'
                    when 'G3' then 'pairs that a failed trial or a retraction contradicts'
                    when 'G4' then 'implausible pairs, such as a drug that cannot reach its target'
                end
    end as what_to_plant,
    is_bounded as is_leave_out_missing,
    -- A kill log stops at the first veto. Without this gate a later one may kill the same candidates, unless this is
    -- the last, and the tournament may prune any that are freed.
    {% for name, value in [
        ('freed_at_least', "case when left_out_gate = 'G4' then negative + positive + unlabelled else 0 end"),
        ('freed_at_most', 'negative + positive + unlabelled'),
        ('leave_out_precision_at_least', ratio('hits', 'hits + leaks + negative')),
        ('leave_out_precision_at_most', ratio('hits + positive', 'hits + positive + leaks')),
        ('leave_out_recall_at_least', ratio('hits', 'eligible')),
        ('leave_out_recall_at_most', ratio('hits + positive', 'eligible')),
    ] %}
        case when is_bounded then {{ rounded(value) }} end as {{ name }}{% if not loop.last %},{% endif %}
    {% endfor %}
from costs
order by {{ ablation_order('costs') }}, costs.left_out_gate
