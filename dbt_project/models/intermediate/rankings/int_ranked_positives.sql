-- One row per scoring of a ranking and eligible positive, with where the list puts it; null places if it is left out.
with positives as (
    select pairs.*
    from {{ ref('int_pairs') }} as pairs
    inner join {{ ref('int_scorings') }} as scorings on pairs.scoring_id = scorings.scoring_id
    where scorings.is_ranking and pairs.is_positive
),

ranked as (
    select * from {{ ref('int_ranked_pairs') }}
    where not is_dropped
),

positive_places as (
    select
        ranked.scoring_id,
        ranked.place
    from ranked
    inner join positives on {{ same_pair('ranked', 'positives') }}
),

levels as (
    select
        places.scoring_id,
        places.merit,
        count(*) filter (where positive_places.place is null) as tied_other_count
    from {{ ref('int_ranked_places') }} as places
    left join positive_places on {{ same('places', 'positive_places', ['scoring_id', 'place']) }}
    where not places.is_dropped
    group by places.scoring_id, places.merit
),

standings as (
    select
        *,
        sum(tied_other_count) over (partition by scoring_id order by merit) - tied_other_count as beaten_other_count,
        sum(tied_other_count) over (partition by scoring_id) as other_count
    from levels
)

select
    positives.scoring_id,
    positives.drug_entity,
    positives.disease_entity,
    positives.drug,
    positives.disease,
    ranked.place,
    ranked.place_in_disease,
    {{ match_rule_name('greatest(ranked.drug_rule_number, ranked.disease_rule_number)') }} as match_rule,
    standings.tied_other_count,
    standings.beaten_other_count,
    {% for column in ['event_id', 'file', 'sha256', 'line', 'pointer'] %}
        case when ranked.place is null then positives.gold_{{ column }} else ranked.{{ column }} end as {{ column }},
    {% endfor %}
    standings.other_count
from positives
left join ranked on {{ same_pair('positives', 'ranked') }}
left join standings on ranked.scoring_id = standings.scoring_id and ranked.merit = standings.merit
