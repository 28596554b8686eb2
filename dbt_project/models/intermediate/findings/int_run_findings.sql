-- One row per warning about a current run or gold set. A finding never rejects a run.
with runs as (
    select * from {{ ref('int_run_versions') }}
    where is_current
),

against_gold as (
    select * from {{ ref('int_pair_findings') }}
    union all
    select * from {{ ref('int_name_findings') }}
),

found as (
    select
        scorings.version_id,
        scorings.gold_set,
        against_gold.topic,
        against_gold.message,
        case when against_gold.is_in_gold then scorings.gold_folder else scorings.folder end as folder,
        against_gold.file,
        against_gold.sha256,
        against_gold.line
    from against_gold
    inner join {{ ref('int_scorings') }} as scorings on against_gold.scoring_id = scorings.scoring_id
    where scorings.is_in_figures

    union all

    select
        runs.version_id,
        gold.gold_set,
        oddities.topic,
        oddities.message,
        coalesce(runs.folder, gold.gold_folder) as folder,
        oddities.file,
        oddities.sha256,
        oddities.line
    from {{ ref('int_bundle_findings') }} as oddities
    left join runs on oddities.reading_id = runs.reading_id
    left join {{ ref('int_gold_versions') }} as gold on oddities.reading_id = gold.gold_reading_id and gold.is_current
    where runs.version_id is not null or gold.gold_set is not null

    union all

    select
        runs.version_id,
        cast(null as string) as gold_set,
        'rejected_by_earlier_gold' as topic,
        'this run was rejected against ' || verdicts.rejecting_earlier_gold || '; see past_violations' as message,
        runs.folder,
        runs.file,
        runs.sha256,
        runs.line
    from runs
    inner join {{ ref('int_verdicts') }} as verdicts on runs.version_id = verdicts.version_id
    where verdicts.rejecting_earlier_gold is not null and verdicts.verdict != 'rejected'

    union all

    select
        runs.version_id,
        gold.gold_set,
        'newer_files_refused' as topic,
        'the figures are those of the earlier files, because the newer ones were refused: ' || refusals.cause
            as message,
        refusals.folder,
        refusals.file,
        cast(null as string) as sha256,
        refusals.line
    from {{ ref('refused_inputs') }} as refusals
    left join runs on refusals.folder = runs.folder and refusals.kind = 'run'
    left join {{ ref('int_gold_versions') }} as gold
        on refusals.folder = gold.gold_folder and refusals.kind = 'gold' and gold.is_current
    where refusals.is_open and (runs.version_id is not null or gold.gold_set is not null)
)

select distinct
    {{ run_columns('runs') }},
    found.gold_set,
    found.topic,
    found.message,
    found.folder,
    found.file,
    found.sha256,
    found.line
from found
left join runs on found.version_id = runs.version_id
order by
    runs.run_name nulls first, runs.run_id, found.gold_set nulls first, found.topic, found.folder,
    found.file nulls first, found.line nulls first, found.message
