-- One row per scoring: the run's disease. It is the declared one, else its candidates' only one, else `multiple`.
with of_candidates as (
    select
        scoring_id,
        min(disease_entity) as disease_entity,
        min(disease) as disease
    from {{ ref('int_candidates') }}
    group by scoring_id
    having min(disease_entity) = max(disease_entity)
)

select
    scorings.scoring_id,
    coalesce(declared.entity, of_candidates.disease_entity) as disease_entity,
    coalesce(declared.gold_name, scorings.disease, of_candidates.disease, 'multiple') as disease,
    -- Otherwise a run could raise its recall by staying silent on a disease.
    scorings.disease_key is null as answers_for_all_gold
from {{ ref('int_scorings') }} as scorings
left join {{ ref('int_mentions_resolved') }} as declared
    on
        scorings.scoring_id = declared.scoring_id
        and declared.kind = 'disease'
        and scorings.disease_key = declared.name_key
        and scorings.disease_id = declared.given_id
left join of_candidates on scorings.scoring_id = of_candidates.scoring_id
