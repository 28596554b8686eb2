-- One row per violation that has left the figures: its run was overwritten or withdrawn, or its gold has changed.
select
    {{ run_columns('scorings') }},
    scorings.version_id,
    scorings.version_number,
    scorings.gold_set,
    scorings.gold_version,
    case
        when scorings.is_withdrawn then 'withdrawn'
        when not scorings.is_current then 'superseded'
        else 'gold_changed'
    end as left_because,
    violations.gate,
    violations.drug,
    violations.disease,
    violations.message,
    scorings.folder,
    {{ origin('violations') }}
from {{ ref('int_violations') }} as violations
inner join {{ ref('int_scorings') }} as scorings on violations.scoring_id = scorings.scoring_id
where not scorings.is_in_figures
order by scorings.scoring_id, violations.gate, violations.file, violations.line, violations.event_id
