-- One row per mention, gold content, alias and concept that a vocabulary gives it (rule 3).
-- The gold set's own vocabulary and opt-outs overrule the built-in dictionary of brand names.
with aliases as (
    select
        aliases.*,
        trials.gold_reading_id
    from {{ ref('int_mention_aliases') }} as aliases
    inner join {{ ref('int_trials') }} as trials on aliases.reading_id = trials.reading_id
),

in_vocabulary as (
    select
        aliases.*,
        'vocabulary' as authority,
        'VOCABULARY ' || terms.concept as concept,
        count(*) over (partition by aliases.mention_id, aliases.gold_reading_id, aliases.term) > 1 as is_ambiguous,
        true as is_preferred_name
    from aliases
    inner join {{ source('events', 'vocabulary_terms') }} as terms
        on aliases.gold_reading_id = terms.reading_id and aliases.term = terms.term
)

select * from in_vocabulary

union all

select
    aliases.*,
    'brand_names' as authority,
    'BRAND ' || brands.generic_name as concept,
    false as is_ambiguous,
    brands.generic_name = brands.term as is_preferred_name
from aliases
inner join {{ source('events', 'brand_names') }} as brands
    on aliases.reading_id = brands.reading_id and aliases.term = brands.term
where aliases.kind = 'drug' and {{ may_use_brand_name('aliases.gold_reading_id', 'brands') }}
