-- A join that drops a run, or one of its candidates, would leave every remaining number looking sound.
with written as (
    select
        reading_id,
        count(*) as candidate_count,
        count(*) filter (where is_surfaced) as unkilled_count
    from {{ ref('stg_candidates') }}
    group by reading_id
    union all
    select
        reading_id,
        count(*) as candidate_count,
        count(*) as unkilled_count
    from {{ source('events', 'ranked_rows') }}
    group by reading_id
),

resolved as (
    select
        scoring_id,
        count(*) as candidate_count
    from {{ ref('int_candidates') }}
    where chain_key is not null or gate is not null
    group by scoring_id
    union all
    select
        scoring_id,
        row_count as candidate_count
    from {{ ref('int_ranked_lists') }}
),

latest as (
    select max_by(run_id, commit_number) as run_id
    from {{ source('events', 'folder_versions') }}
    where kind = 'run'
    group by folder_id
)

select
    scorings.run_id,
    'candidates were lost or doubled' as problem
from {{ ref('int_scorings') }} as scorings
left join written on scorings.reading_id = written.reading_id
left join resolved on scorings.scoring_id = resolved.scoring_id
where
    coalesce(case when scorings.is_current_gold then written.candidate_count else written.unkilled_count end, 0)
    != coalesce(resolved.candidate_count, 0)

union all

select
    run_id,
    'the run is neither in run_metrics nor withdrawn' as problem
from latest
where
    run_id not in (
        select run_metrics.run_id from {{ ref('run_metrics') }} as run_metrics
        union all
        select history.run_id from {{ ref('run_history') }} as history
        where history.status = 'withdrawn'
    )
