-- One row per fragment that asserts, up to its run's cutoff, that a drug treats a disease (T5).
with claims as (
    select
        *,
        predicate_key in {{ direct_claim_keys('drug_first') }} as is_drug_first
    from {{ source('events', 'fragments') }}
    where
        not is_contradiction
        and (
            predicate_key in {{ direct_claim_keys('drug_first') }}
            or predicate_key in {{ direct_claim_keys('disease_first') }}
        )
),

oriented as (
    select
        *,
        case when is_drug_first then subject_key else object_key end as drug_key,
        case when is_drug_first then subject_id else object_id end as drug_id,
        case when is_drug_first then object_key else subject_key end as disease_key,
        case when is_drug_first then object_id else subject_id end as disease_id
    from claims
)

select
    oriented.reading_id,
    oriented.fragment_id,
    oriented.drug_key,
    coalesce(oriented.drug_id, '') as drug_id,
    coalesce(oriented.disease_key, runs.disease_key) as disease_key,
    coalesce(case when oriented.disease_key is null then runs.disease_id else oriented.disease_id end, '')
        as disease_id,
    {{ origin('oriented') }}
from oriented
inner join {{ source('events', 'runs') }} as runs on oriented.reading_id = runs.reading_id
where
    oriented.drug_key is not null
    and coalesce(oriented.disease_key, runs.disease_key) is not null
    and coalesce(oriented.snapshot_date <= runs.cutoff, true)
