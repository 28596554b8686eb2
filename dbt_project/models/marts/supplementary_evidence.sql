-- One row per input row behind a number that metric_evidence leaves out: a gate's kills by label, and the gold version.
with evidence as (
    select
        kills.scoring_id,
        case kills.label
            when 'negative' then 'negatives_killed' when 'positive' then 'positives_killed' else 'unlabelled_killed'
        end as metric,
        'killed' as role,
        1 as numerator,
        kills.drug,
        kills.disease,
        kills.match_rule,
        kills.gate as detail,
        false as is_in_gold,
        {{ origin('kills') }}
    from {{ ref('int_gate_kills') }} as kills

    union all

    select
        scorings.scoring_id,
        'gold_version' as metric,
        'file' as role,
        0 as numerator,
        cast(null as string) as drug,
        cast(null as string) as disease,
        cast(null as string) as match_rule,
        cast(null as string) as detail,
        true as is_in_gold,
        {{ origin('files') }}
    from {{ ref('int_scorings') }} as scorings
    inner join {{ source('events', 'input_files') }} as files on scorings.gold_reading_id = files.reading_id
)

select
    {{ run_columns('scorings') }},
    scorings.gold_set,
    evidence.metric,
    evidence.role,
    cast(evidence.numerator as bigint) as numerator,
    cast(0 as bigint) as denominator,
    evidence.drug,
    evidence.disease,
    evidence.match_rule,
    evidence.detail,
    case when evidence.is_in_gold then scorings.gold_folder else scorings.folder end as folder,
    {{ origin('evidence') }}
from evidence
inner join {{ ref('int_scorings') }} as scorings on evidence.scoring_id = scorings.scoring_id
where scorings.is_in_figures
order by scorings.scoring_id, evidence.metric, evidence.file, evidence.line nulls first, evidence.event_id
