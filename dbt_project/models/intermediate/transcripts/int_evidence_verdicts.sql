-- One row per current scoring of a run with transcripts, surfaced pair and source that it cites.
-- A pair that cites no source has one row, and is unverified. A pair is as sound as its worst source.
with transcribed as (
    select distinct run_id from {{ ref('int_transcript_blocks') }}
),

hypotheses as (
    select
        scorings.run_id,
        scorings.folder,
        candidates.scoring_id,
        candidates.drug_entity,
        candidates.disease_entity,
        candidates.drug,
        candidates.disease,
        candidates.repeat_number,
        {{ origin('candidates') }}
    from {{ ref('int_scorings') }} as scorings
    inner join transcribed on scorings.run_id = transcribed.run_id
    inner join {{ ref('int_candidates') }} as candidates on scorings.scoring_id = candidates.scoring_id
    where scorings.is_in_figures and candidates.chain_key is not null
),

cited as (
    select
        hypotheses.scoring_id,
        hypotheses.drug_entity,
        hypotheses.disease_entity,
        citations.source_id,
        {{ origin('citations', 'fragment_', 'fragment_') }},
        row_number() over (
            partition by hypotheses.scoring_id, hypotheses.drug_entity, hypotheses.disease_entity, citations.source_id
            order by citations.fragment_id
        ) as repeat_number
    from hypotheses
    inner join {{ ref('int_citations') }} as citations on hypotheses.event_id = citations.hypothesis_event_id
    where citations.source_id is not null
),

checked as (
    select
        hypotheses.*,
        cited.source_id,
        {{ origin('cited', 'fragment_', 'fragment_') }},
        coalesce(checks.verdict, 'unverified') as source_verdict,
        checks.gap,
        checks.tool_name,
        checks.folder as result_folder,
        {{ origin('checks', to_prefix='result_') }}
    from hypotheses
    left join cited on {{ same_pair('hypotheses', 'cited') }} and cited.repeat_number = 1
    left join {{ ref('int_source_checks') }} as checks
        on hypotheses.run_id = checks.run_id and cited.source_id = checks.source_id
    where hypotheses.repeat_number = 1
)

select
    *,
    case min(case source_verdict when 'unverified' then 1 when 'unknown' then 2 else 3 end)
        over (partition by scoring_id, drug_entity, disease_entity)
        when 1 then 'unverified' when 2 then 'unknown' else 'verified'
    end as verdict,
    row_number() over (partition by scoring_id, drug_entity, disease_entity order by source_id nulls first) = 1
        as is_first_source
from checked
