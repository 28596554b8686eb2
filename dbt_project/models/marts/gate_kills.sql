-- One row per current run, gold set and gate that killed anything.
select
    {{ run_columns('scorings') }},
    scorings.gold_set,
    kills.gate,
    count(*) as kill_count,
    count(*) filter (where kills.label = 'negative') as negatives_killed,
    count(*) filter (where kills.label = 'positive') as positives_killed,
    count(*) filter (where kills.label = 'unlabelled') as unlabelled_killed
from {{ ref('int_gate_kills') }} as kills
inner join {{ ref('int_scorings') }} as scorings on kills.scoring_id = scorings.scoring_id
where scorings.is_in_figures
group by scorings.scoring_id, {{ run_columns('scorings') }}, scorings.gold_set, kills.gate
order by scorings.scoring_id, kills.gate
