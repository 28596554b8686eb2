-- One row per scoring and fragment that already asserts a surfaced pair (T5).
select
    pairs.scoring_id,
    pairs.drug_entity,
    pairs.disease_entity,
    pairs.drug,
    pairs.disease,
    claims.fragment_id,
    {{ origin('claims') }}
from {{ ref('int_scorings') }} as scorings
inner join {{ ref('int_direct_claims') }} as claims on scorings.reading_id = claims.reading_id
{{ join_resolved_pair('claims') }}
inner join {{ ref('int_pairs') }} as pairs
    on
        scorings.scoring_id = pairs.scoring_id
        and drugs.entity = pairs.drug_entity
        and diseases.entity = pairs.disease_entity
where pairs.is_surfaced
