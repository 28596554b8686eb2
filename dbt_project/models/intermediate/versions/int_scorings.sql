-- One row per run version and gold version that it is scored against; gold is null where none was found.
-- Earlier gold counts too, for as long as both were the latest, so that changing gold cannot erase a rejection.
with runs as (
    select * from {{ ref('int_run_versions') }}
),

-- A set of Swanson anchors alone gives no status, so naming one is no choice of gold.
choices as (
    select
        choices.reading_id,
        choices.gold_set
    from {{ source('events', 'gold_choices') }} as choices
    where choices.gold_set not in (
        select gold.gold_set
        from {{ ref('int_gold_versions') }} as gold
        inner join {{ source('events', 'swanson_anchors') }} as anchors on gold.gold_reading_id = anchors.reading_id
        where
            gold.is_current
            and gold.gold_reading_id not in (select pairs.gold_reading_id from {{ ref('int_gold_pairs') }} as pairs)
    )
),

-- A gold set covers a run if it labels pairs in the run's disease or, where none is declared, in a candidate's.
labelled_diseases as (
    select distinct
        gold_reading_id,
        disease_entity
    from {{ ref('int_gold_pairs') }}
    where is_labelled
),

scopes as (
    select * from {{ ref('int_mentions') }}
    where is_scope
),

coverage as (
    select
        scopes.reading_id,
        matches.gold_reading_id
    from scopes
    inner join {{ ref('int_gold_matches') }} as matches on scopes.mention_id = matches.mention_id
    inner join labelled_diseases
        on
            matches.gold_reading_id = labelled_diseases.gold_reading_id
            and matches.entity = labelled_diseases.disease_entity
    union distinct
    select
        runs.reading_id,
        labelled_diseases.gold_reading_id
    from runs
    cross join labelled_diseases
    where runs.reading_id not in (select scopes.reading_id from scopes)
),

with_gold as (
    select
        runs.version_id,
        gold.gold_set,
        gold.gold_version,
        gold.gold_reading_id,
        gold.gold_folder,
        gold.is_current as is_current_gold,
        coverage.reading_id is not null as is_covered
    from runs
    cross join {{ ref('int_gold_versions') }} as gold
    left join coverage on runs.reading_id = coverage.reading_id and gold.gold_reading_id = coverage.gold_reading_id
    left join choices on runs.reading_id = choices.reading_id and gold.gold_set = choices.gold_set
    where
        (
            gold.is_current
            or (
                coalesce(runs.from_commit < gold.until_commit, true)
                and coalesce(gold.from_commit < runs.until_commit, true)
            )
        )
        and case
            when runs.reading_id in (select choosers.reading_id from choices as choosers)
                then choices.gold_set is not null
            else coverage.reading_id is not null and not gold.is_copy
        end
),

without_gold as (
    select
        runs.version_id,
        choices.gold_set,
        cast(null as bigint) as gold_version,
        cast(null as string) as gold_reading_id,
        cast(null as string) as gold_folder,
        true as is_current_gold,
        false as is_covered
    from runs
    left join choices on runs.reading_id = choices.reading_id
    left join with_gold
        on
            runs.version_id = with_gold.version_id
            and with_gold.is_current_gold
            and with_gold.gold_set = coalesce(choices.gold_set, with_gold.gold_set)
    where with_gold.version_id is null
),

scorings as (
    select * from with_gold
    union all
    select * from without_gold
)

select
    row_number() over (
        order by runs.run_name, runs.run_id, runs.version_id, scorings.gold_set, scorings.gold_version
    ) as scoring_id,
    runs.*,
    scorings.gold_set,
    scorings.gold_version,
    scorings.gold_reading_id,
    scorings.gold_folder,
    scorings.is_covered,
    scorings.is_current_gold,
    runs.is_current and scorings.is_current_gold as is_in_figures
from scorings
inner join runs on scorings.version_id = runs.version_id
