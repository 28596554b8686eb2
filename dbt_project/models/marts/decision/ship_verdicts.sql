-- One row per ablation: the statistical verdict, and beside it the protocol's gate on point estimates.
with tallies as (
    select
        ablation_id,
        count(*) filter (where status = 'holds') as holding_count,
        count(*) filter (where status = 'refuted') as refuted_count,
        count(*) filter (where status = 'open') as open_count,
        bool_and(passes_protocol_gate) as protocol_gate_passed,
        0 - min(threshold) as recall_margin,
        {% for status in ['refuted', 'open'] %}
            {{ sorted_list("case when status = '" ~ status ~ "' then measure || ' against ' || comparator end") }}
                as {{ status }}_conditions{% if not loop.last %},{% endif %}
        {% endfor %}
    from {{ ref('ship_conditions') }}
    group by ablation_id
)

select
    {{ ablation_columns('full_arm') }},
    full_arm.gold_version,
    case
        when full_arm.status = 'rejected' or tallies.refuted_count > 0 then 'do_not_ship'
        when full_arm.status = 'valid' and tallies.holding_count = 8 then 'ship'
        else 'not_enough_evidence'
    end as verdict,
    coalesce(
        nullif(concat_ws('; ', full_arm.rejected_because, 'refuted: ' || tallies.refuted_conditions), ''),
        'open: ' || tallies.open_conditions,
        'all eight conditions hold, and no hard gate is broken'
    ) as reason,
    tallies.protocol_gate_passed,
    tallies.recall_margin,
    tallies.holding_count,
    tallies.refuted_count,
    tallies.open_count
from {{ ref('ablation_arms') }} as full_arm
inner join tallies on full_arm.ablation_id = tallies.ablation_id
where full_arm.config = 'full'
order by {{ ablation_order('full_arm') }}
