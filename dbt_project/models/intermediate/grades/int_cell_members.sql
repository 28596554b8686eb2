-- One row per cell and gold set that a run, or a transcript outside any run, belongs to.
with runs as (
    select
        scorings.scoring_id,
        scorings.run_id,
        scorings.run_name,
        scorings.folder,
        scorings.disease_key,
        cells.cell_id,
        scorings.study,
        scorings.config,
        scorings.version,
        scorings.model,
        min(diseases.disease) over (partition by cells.cell_id, scorings.gold_set) as disease,
        scorings.cutoff,
        scorings.is_comparator,
        scorings.is_synthetic,
        scorings.gold_set,
        cells.ablation_id
    from {{ ref('int_scorings') }} as scorings
    inner join {{ ref('int_run_diseases') }} as diseases on scorings.scoring_id = diseases.scoring_id
    inner join {{ ref('cell_runs') }} as cells
        on scorings.run_id = cells.run_id and scorings.gold_set is not distinct from cells.gold_set
    where scorings.is_in_figures
),

run_cells as (
    select distinct
        {{ cell_columns('runs') }},
        runs.disease_key
    from runs
),

loose as (
    select
        transcripts.*,
        cast(null as string) as gold_set,
        transcripts.config in ('raw', 'tournament-only', 'no-G1', 'no-G2', 'no-G3', 'no-G4') as is_comparator
    from {{ ref('transcripts') }} as transcripts
    where transcripts.run_id is null
),

-- Such a transcript joins the runs of its cell if there are any, and else has a cell without runs.
placed as (
    select
        loose.transcript_id,
        loose.run_name,
        loose.folder,
        coalesce(run_cells.cell_id, {{ id_of([
            "'no runs'", 'loose.study', 'loose.config', 'loose.version', 'loose.model', 'loose.disease_key',
            'loose.cutoff', 'loose.is_synthetic',
        ]) }}) as cell_id,
        loose.study,
        loose.config,
        loose.version,
        loose.model,
        coalesce(run_cells.disease, min(loose.disease) over (partition by loose.study, loose.disease_key), 'multiple')
            as disease,
        loose.cutoff,
        loose.is_comparator,
        loose.is_synthetic,
        run_cells.gold_set,
        coalesce(run_cells.ablation_id, {{ ablation_id('loose') }}) as ablation_id
    from loose
    left join run_cells
        on
            {{ same('loose', 'run_cells', ['study', 'config', 'is_synthetic', 'is_comparator']) }}
            {% for column in ['version', 'model', 'disease_key', 'cutoff'] %}
                and loose.{{ column }} is not distinct from run_cells.{{ column }}
            {% endfor %}
),

members as (
    select
        runs.run_id as owner_id,
        runs.scoring_id,
        runs.run_id,
        runs.run_name,
        runs.folder,
        {{ cell_columns('runs') }}
    from runs
    union all
    select
        placed.transcript_id as owner_id,
        cast(null as bigint) as scoring_id,
        cast(null as string) as run_id,
        placed.run_name,
        placed.folder,
        {{ cell_columns('placed') }}
    from placed
)

select
    row_number() over (order by owner_id, gold_set nulls first, cell_id) as member_id,
    *,
    -- A figure that has nothing to do with gold must count a run once, however many gold sets score it.
    row_number() over (partition by owner_id order by gold_set nulls first, cell_id) = 1 as is_first
from members
