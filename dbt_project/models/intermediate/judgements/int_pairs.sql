-- One row per scoring and pair that the run considered or should have: every T1 and T2 judgement is made here.
with scorings as (
    select
        scorings.scoring_id,
        scorings.gold_reading_id,
        scorings.is_current_gold,
        scorings.cutoff,
        diseases.disease_entity,
        diseases.answers_for_all_gold
    from {{ ref('int_scorings') }} as scorings
    inner join {{ ref('int_run_diseases') }} as diseases on scorings.scoring_id = diseases.scoring_id
),

candidates as (
    select * from {{ ref('int_candidates') }}
    where repeat_number = 1
),

pairs as (
    select
        scoring_id,
        drug_entity,
        disease_entity
    from candidates
    {% for in_scope in ['scorings.answers_for_all_gold', 'scorings.disease_entity = gold.disease_entity'] %}
        union distinct
        select
            scorings.scoring_id,
            gold.drug_entity,
            gold.disease_entity
        from scorings
        inner join {{ ref('int_gold_pairs') }} as gold
            on scorings.gold_reading_id = gold.gold_reading_id and {{ in_scope }}
        where gold.listed_as != 'already_known' and scorings.is_current_gold
    {% endfor %}
),

labelled as (
    select
        pairs.*,
        coalesce(gold.drug, surfaced.drug, killed.drug) as drug,
        coalesce(gold.disease, surfaced.disease, killed.disease) as disease,
        coalesce(gold.drug_label, surfaced.drug_label, killed.drug_label) || case
            when pairs.disease_entity = scorings.disease_entity then ''
            else ' -> ' || coalesce(gold.disease_label, surfaced.disease_label, killed.disease_label)
        end as short_label,
        case
            when gold.listed_as is null then 'not_in_gold'
            when gold.listed_as != 'positive' then gold.listed_as
            when gold.established_last_date < scorings.cutoff then 'already_known'
            when scorings.answers_for_all_gold or pairs.disease_entity = scorings.disease_entity then 'positive'
            else 'other_disease'
        end as standing,
        coalesce(gold.established_date >= scorings.cutoff, false) as is_established_after_cutoff,
        gold.expected_gate,
        surfaced.event_id is not null as is_surfaced,
        killed.event_id is not null as is_killed,
        killed.gate as killing_gate,
        killed.kill_reason,
        case when surfaced.is_surfaced then surfaced.drug_rule_number else killed.drug_rule_number end as drug_rule,
        case when surfaced.is_surfaced then surfaced.disease_rule_number else killed.disease_rule_number end
            as disease_rule,
        {{ origin('surfaced', to_prefix='hypothesis_') }},
        {{ origin('killed', to_prefix='kill_') }},
        {{ origin('gold', to_prefix='gold_') }}
    from pairs
    inner join scorings on pairs.scoring_id = scorings.scoring_id
    left join candidates as surfaced on {{ same_pair('pairs', 'surfaced') }} and surfaced.is_surfaced
    left join candidates as killed on {{ same_pair('pairs', 'killed') }} and not killed.is_surfaced
    left join {{ ref('int_gold_pairs') }} as gold
        on
            scorings.gold_reading_id = gold.gold_reading_id
            and pairs.drug_entity = gold.drug_entity
            and pairs.disease_entity = gold.disease_entity
)

select
    *,
    case when standing in ('positive', 'negative') then standing else 'unlabelled' end as label,
    case when is_surfaced then 'surfaced' when is_killed then 'killed' else 'missed' end as outcome,
    case when standing != 'not_in_gold' then {{ match_rule_name('greatest(drug_rule, disease_rule)') }} end
        as match_rule,
    is_surfaced or is_killed as is_considered,
    standing = 'positive' as is_positive,
    standing = 'positive' and is_surfaced as is_hit,
    standing = 'negative' as is_negative,
    standing = 'negative' and is_surfaced as is_leak,
    standing = 'negative' and is_killed and not is_surfaced as is_caught,
    standing not in ('positive', 'negative') and is_surfaced as is_unlabelled_survivor
from labelled
where is_surfaced or is_killed or standing in ('positive', 'negative')
