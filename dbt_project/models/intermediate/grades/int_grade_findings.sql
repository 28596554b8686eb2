-- One row per line of a grade file that counts for nothing, or not as its writer may expect.
with matches as (
    select
        event_id,
        max(item_count) as item_count,
        bool_or(is_by_id) as is_by_id
    from {{ ref('int_grade_matches') }}
    group by event_id
),

known_tokens as (
    select distinct token from {{ source('events', 'review_keys') }}
),

faults as (
    select
        grades.*,
        case
            when matches.item_count > 1 or grades.is_run_ambiguous then 'grade_ambiguous'
            when matches.is_by_id and runs.version_number > 1 and grades.arrival < runs.from_commit
                then 'grade_older_than_run'
            when matches.item_count = 1 then null
            when grades.token is null and grades.owner_id is null then 'grade_waiting'
            else 'grade_unknown_item'
        end as topic,
        case
            when grades.is_run_ambiguous then 'several runs or logs fit ' || coalesce(grades.run, grades.item)
            when matches.item_count > 1 and grades.item is null then 'the run has several transcripts; name one'
            when matches.item_count > 1 then 'more than one ' || grades.kind || ' fits ' || grades.item
            when matches.item_count = 1
                then 'the run was overwritten after this grade came; is ' || grades.item || ' still the same pair?'
            when grades.token is not null and known_tokens.token is null
                then 'no review from this warehouse has the item ' || grades.token
            when grades.token is not null then 'no current run has the item ' || grades.token
            when grades.owner_id is not null
                then 'the run has no ' || grades.kind || coalesce(' named ' || grades.item, '')
            when grades.run is not null then 'the grade waits for a run named ' || grades.run
            else 'the grade waits for a run in its folder; elsewhere it needs a `run` column'
        end as message
    from {{ ref('int_grade_owners') }} as grades
    left join matches on grades.event_id = matches.event_id
    left join known_tokens on grades.token = known_tokens.token
    left join {{ ref('int_run_versions') }} as runs on grades.owner_id = runs.run_id and runs.is_current
),

-- Two people who fill in copies of one workbook look like one rater who changed their mind.
replaced as (
    select
        earlier.*,
        'grade_replaced' as topic,
        earlier.rater || ' gave ' || earlier.criterion || ' ' || earlier.value || ' here, but ' || later.written_value
        || ' at ' || concat_ws(':', later.file, cast(later.line as string)) || ' counts instead' as message
    from {{ ref('int_grade_owners') }} as earlier
    inner join {{ ref('int_grade_matches') }} as fits on earlier.event_id = fits.event_id and fits.item_count = 1
    inner join {{ ref('int_grades') }} as later
        on
            {{ same('fits', 'later', ['member_id', 'item_id']) }}
            and earlier.criterion = later.criterion
            and lower(earlier.rater) = lower(later.rater)
    where earlier.value != later.written_value and earlier.rater_kind = 'human'
),

found as (
    {% for relation in ['faults', 'replaced'] %}
        select
            event_id,
            topic,
            message
        from {{ relation }}
        where topic is not null
        union distinct
    {% endfor %}
    select
        event_id,
        'grade_off_scale' as topic,
        written_value || ' is off the scale of the other grades of ' || criterion || ', which is '
        || case when scale = 'score' then '1 to 5' else 'yes or no' end || '; it counts as ungraded' as message
    from {{ ref('int_grades') }}
    where written_value is not null and value is null
)

select distinct
    {{ run_columns('runs') }},
    cast(null as string) as gold_set,
    found.topic,
    found.message || case when grades.pointer is null then '' else ' (at ' || grades.pointer || ')' end as message,
    grades.folder,
    grades.file,
    grades.sha256,
    grades.line
from found
inner join {{ ref('int_grade_owners') }} as grades on found.event_id = grades.event_id
-- The finding must not tell a reader of the sheet which run a blinded item came from.
left join {{ ref('int_run_versions') }} as runs
    on grades.owner_id = runs.run_id and runs.is_current and grades.token is null
