-- One row per scoring, hard gate and input row that breaks it. The four rules, and whom they bind, stand only here.
with scorings as (
    select * from {{ ref('int_scorings') }}
),

breaches as (
    select
        pairs.scoring_id,
        'planted_negatives' as gate,
        pairs.drug,
        pairs.disease,
        'a planted negative was surfaced' as message,
        {{ origin('pairs', 'hypothesis_') }}
    from {{ ref('int_pairs') }} as pairs
    where pairs.is_leak

    union all

    select
        steps.scoring_id,
        'groundedness' as gate,
        steps.drug,
        steps.disease,
        steps.flaw as message,
        {{ origin('steps') }}
    from {{ ref('int_chain_steps') }} as steps
    where not steps.is_grounded

    union all

    select
        claims.scoring_id,
        'novelty' as gate,
        claims.drug,
        claims.disease,
        'fragment ' || claims.fragment_id || ' already asserts this surfaced pair' as message,
        {{ origin('claims') }}
    from {{ ref('int_novelty_breaches') }} as claims

    {% for table, subject in [
        ('fragments', "'fragment ' || dated.fragment_id"),
        ('source_snapshots', "'source ' || coalesce(dated.corpus, '(unnamed)')"),
    ] %}
        union all

        select
            scorings.scoring_id,
            'time_slice' as gate,
            cast(null as string) as drug,
            cast(null as string) as disease,
            {{ subject }} || ' is dated ' || cast(dated.snapshot_date as string)
            || ', after the cutoff ' || cast(scorings.cutoff as string) as message,
            {{ origin('dated') }}
        from scorings
        inner join {{ source('events', table) }} as dated on scorings.reading_id = dated.reading_id
        where dated.snapshot_date > scorings.cutoff
    {% endfor %}
)

select breaches.*
from breaches
inner join scorings on breaches.scoring_id = scorings.scoring_id
-- A comparator is excused only what its missing gates explain.
where
    not scorings.is_comparator
    or breaches.gate = 'time_slice'
    or (breaches.gate = 'novelty' and scorings.is_leave_out and scorings.config != 'no-G1')
    or (breaches.gate = 'groundedness' and scorings.is_leave_out and scorings.config != 'no-G2')
