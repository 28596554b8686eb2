-- One row per current run, gold set and pair, with the gold pairs that the run never considered.
select
    {{ run_columns('scorings') }},
    scorings.gold_set,
    pairs.drug,
    pairs.disease,
    pairs.short_label,
    pairs.label,
    case when pairs.label = 'unlabelled' then pairs.standing end as unlabelled_because,
    pairs.outcome,
    pairs.killing_gate,
    pairs.kill_reason,
    pairs.expected_gate,
    pairs.match_rule,
    survivors.is_fully_grounded,
    survivors.is_novel,
    pairs.hypothesis_line,
    pairs.kill_line,
    pairs.gold_line
from {{ ref('int_pairs') }} as pairs
inner join {{ ref('int_scorings') }} as scorings on pairs.scoring_id = scorings.scoring_id
left join {{ ref('int_survivors') }} as survivors on {{ same_pair('pairs', 'survivors') }}
where scorings.is_in_figures
order by scorings.scoring_id, pairs.drug, pairs.disease, pairs.drug_entity, pairs.disease_entity
