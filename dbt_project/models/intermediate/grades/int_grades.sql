-- One row per cell member, item, criterion and rater: the grade that counts, read on its criterion's scale.
with ranked as (
    select
        grades.*,
        matches.member_id,
        matches.item_id,
        members.study,
        members.is_synthetic,
        -- The later grade replaces the earlier, but an attempt that failed replaces nothing.
        row_number() over (
            partition by matches.member_id, matches.item_id, grades.criterion, lower(grades.rater)
            order by
                grades.value is null, grades.arrival desc, grades.graded_at desc nulls last,
                -- So that `grades-2.csv` comes after `grades.csv`.
                replace(grades.file_name, '.', ' ') desc, grades.file_name desc,
                grades.line desc nulls last, grades.event_id desc, grades.is_control
        ) as recency
    from {{ ref('int_grade_matches') }} as matches
    inner join {{ ref('int_cell_members') }} as members on matches.member_id = members.member_id
    inner join {{ ref('int_grade_owners') }} as grades
        on matches.event_id = grades.event_id and members.owner_id = grades.owner_id
    where matches.item_count = 1
),

latest as (
    select * from ranked
    where recency = 1
),

-- A criterion of the user's own has the scale that most of its values fit, so one stray value cannot change it.
scales as (
    select
        study,
        is_synthetic,
        kind,
        criterion,
        case
            when criterion in ('ve', 'fp', 'kill_correct') then 'yes_no'
            when criterion in ('plausibility', 'novelty', 'testability') then 'score'
            when
                count(value) filter (where score is null and is_yes is null) > greatest(count(score), count(is_yes))
                then 'category'
            when count(score) > count(is_yes) then 'score'
            else 'yes_no'
        end as scale
    from latest
    group by study, is_synthetic, kind, criterion
),

scaled as (
    select
        latest.*,
        scales.scale,
        case
            when scales.scale = 'score' then latest.score
            when scales.scale = 'yes_no' then cast(latest.is_yes as bigint)
        end as number
    from latest
    inner join scales on {{ same('latest', 'scales', ['study', 'is_synthetic', 'kind', 'criterion']) }}
)

select
    scaled.member_id,
    scaled.item_id,
    scaled.study,
    scaled.is_synthetic,
    scaled.kind,
    scaled.criterion,
    scaled.scale,
    min(scaled.rater) over (partition by scaled.study, lower(scaled.rater)) as rater,
    scaled.rater_kind,
    scaled.value as written_value,
    case
        when scaled.scale = 'category' then scaled.value
        when scaled.scale = 'score' then cast(scaled.number as string)
        when scaled.number = 1 then 'yes'
        when scaled.number = 0 then 'no'
    end as value,
    scaled.number,
    scaled.probability,
    scaled.is_control,
    scaled.note,
    scaled.rubric_sha256,
    scaled.folder,
    {{ origin('scaled') }}
from scaled
