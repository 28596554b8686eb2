-- One row per current run and gold set, with the cell that it is a replicate of.
with runs as (
    select
        scorings.*,
        {{ comparable_disease('scorings', 'diseases') }} as cell_disease
    from {{ ref('int_scorings') }} as scorings
    inner join {{ ref('int_run_diseases') }} as diseases on scorings.scoring_id = diseases.scoring_id
    where scorings.is_in_figures
)

select
    {{ id_of([
        'runs.study', 'runs.config', 'runs.version', 'runs.model', 'runs.cell_disease', 'runs.cutoff',
        'runs.is_synthetic', 'runs.is_comparator',
    ]) }} as cell_id,
    runs.gold_set,
    {{ run_columns('runs') }},
    runs.replicate,
    {{ ablation_id('runs') }} as ablation_id
from runs
order by runs.scoring_id
