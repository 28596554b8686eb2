-- One row per current run, gold set, hard gate and input row that breaks it. The hard-gate tests select from here.
select
    {{ run_columns('scorings') }},
    scorings.gold_set,
    violations.gate,
    violations.drug,
    violations.disease,
    violations.message,
    scorings.folder,
    {{ origin('violations') }}
from {{ ref('int_violations') }} as violations
inner join {{ ref('int_scorings') }} as scorings on violations.scoring_id = scorings.scoring_id
where scorings.is_in_figures
order by scorings.scoring_id, violations.gate, violations.file, violations.line, violations.event_id
