-- One row per number of a current run and input row behind it, misses included.
-- Summing `numerator` and `denominator` over a metric's rows gives the number; rows that add nothing are context.
-- It is by far the largest table, and sorting it would double its cost, so its readers order it.

{# Metric, role, the line that the row points at, which pairs it is for, and what each adds to the two sums. #}
{% set pair_evidence = [
    ('rediscovery_recall', 'hit', 'hypothesis', 'is_hit', 1, 0),
    ('rediscovery_recall', 'expected', 'gold', 'is_hit', 0, 1),
    ('rediscovery_recall', 'missed', 'gold', 'is_positive and not is_hit', 0, 1),
    ('rediscovery_recall', 'kill', 'kill', 'is_positive and not is_hit and is_killed', 0, 0),
    ('precision', 'true_positive', 'hypothesis', 'is_hit', 1, 1),
    ('precision', 'false_positive', 'hypothesis', 'is_leak', 0, 1),
    ('precision', 'gold_label', 'gold', 'is_hit or is_leak', 0, 0),
    ('planted_negative_kill_rate', 'killed', 'kill', 'is_caught', 1, 1),
    ('planted_negative_kill_rate', 'surfaced', 'hypothesis', 'is_leak', 0, 1),
    ('planted_negative_kill_rate', 'gold_label', 'gold', 'is_caught or is_leak', 0, 0),
    ('planted_negative_coverage', 'considered', 'gold', 'is_caught or is_leak', 1, 1),
    ('planted_negative_coverage', 'missed', 'gold', 'is_negative and not is_considered', 0, 1),
    ('planted_negatives_surfaced', 'surfaced', 'hypothesis', 'is_leak', 1, 0),
    ('planted_negatives_surfaced', 'gold_label', 'gold', 'is_leak', 0, 0),
    ('unlabelled_count', 'surfaced', 'hypothesis', 'is_unlabelled_survivor', 1, 0),
    ('surfaced_count', 'surfaced', 'hypothesis', 'is_surfaced', 1, 0),
    ('killed_count', 'killed', 'kill', 'is_killed', 1, 0),
    ('candidates_considered', 'surfaced', 'hypothesis', 'is_surfaced', 1, 0),
    ('candidates_considered', 'killed', 'kill', 'is_killed and not is_surfaced', 1, 0),
    ('hypotheses_fully_grounded', 'grounded', 'hypothesis', 'is_fully_grounded', 1, 0),
    ('hypotheses_fully_grounded', 'ungrounded', 'hypothesis', 'not is_fully_grounded', 0, 0),
    ('novelty_gate_ok', 'novel', 'hypothesis', 'is_novel', 1, 1),
    ('novelty_gate_ok', 'already_claimed', 'hypothesis', 'not is_novel', 0, 1),
] %}

with pairs as (
    select
        pairs.*,
        survivors.is_fully_grounded,
        survivors.is_novel
    from {{ ref('int_pairs') }} as pairs
    left join {{ ref('int_survivors') }} as survivors on {{ same_pair('pairs', 'survivors') }}
),

fragment_files as (
    select
        reading_id,
        count(*) as fragment_count
    from {{ source('events', 'fragments') }}
    group by reading_id
),

evidence as (
    {% for metric, role, side, condition, numerator, denominator in pair_evidence %}
        select
            pairs.scoring_id,
            '{{ metric }}' as metric,
            '{{ role }}' as role,
            {{ numerator }} as numerator,
            {{ denominator }} as denominator,
            pairs.drug,
            pairs.disease,
            pairs.match_rule,
            {{ 'pairs.killing_gate' if side == 'kill' else 'cast(null as string)' }} as detail,
            {{ 'true' if side == 'gold' else 'false' }} as is_in_gold,
            {{ origin('pairs', side ~ '_') }}
        from pairs
        where {{ condition }}
        union all
    {% endfor %}

    {% for metric in ['candidates_considered', 'surfaced_count', 'unlabelled_count'] %}
        select
            lists.scoring_id,
            '{{ metric }}' as metric,
            'list' as role,
            lists.remainder_count as numerator,
            0 as denominator,
            cast(null as string) as drug,
            cast(null as string) as disease,
            cast(null as string) as match_rule,
            'the unlabelled pairs below place {{ var("itemised_ranking_places") }}' as detail,
            false as is_in_gold,
            {{ origin('scorings') }}
        from {{ ref('int_ranked_lists') }} as lists
        inner join {{ ref('int_scorings') }} as scorings on lists.scoring_id = scorings.scoring_id
        where lists.remainder_count > 0
        union all
    {% endfor %}

    select
        kills.scoring_id,
        'per_gate_kills' as metric,
        'killed' as role,
        1 as numerator,
        0 as denominator,
        kills.drug,
        kills.disease,
        kills.match_rule,
        kills.gate as detail,
        false as is_in_gold,
        {{ origin('kills') }}
    from {{ ref('int_gate_kills') }} as kills

    union all

    select
        steps.scoring_id,
        'groundedness' as metric,
        case when steps.is_grounded then 'grounded_step' else 'ungrounded_step' end as role,
        case when steps.is_grounded then 1 else 0 end as numerator,
        1 as denominator,
        steps.drug,
        steps.disease,
        cast(null as string) as match_rule,
        coalesce(steps.flaw, 'step ' || cast(steps.step_number as string)) as detail,
        false as is_in_gold,
        {{ origin('steps') }}
    from {{ ref('int_chain_steps') }} as steps

    union all

    select distinct
        steps.scoring_id,
        'groundedness' as metric,
        'cited_fragment' as role,
        0 as numerator,
        0 as denominator,
        steps.drug,
        steps.disease,
        cast(null as string) as match_rule,
        citations.fragment_id || ' from ' || coalesce(citations.source_id, 'no source') as detail,
        false as is_in_gold,
        {{ origin('citations', 'fragment_') }}
    from {{ ref('int_chain_steps') }} as steps
    inner join {{ ref('int_citations') }} as citations
        on steps.hypothesis_event_id = citations.hypothesis_event_id and steps.step_number = citations.step_number
    where citations.fragment_event_id is not null

    union all

    select
        claims.scoring_id,
        'novelty_gate_ok' as metric,
        'direct_claim' as role,
        0 as numerator,
        0 as denominator,
        claims.drug,
        claims.disease,
        cast(null as string) as match_rule,
        claims.fragment_id as detail,
        false as is_in_gold,
        {{ origin('claims') }}
    from {{ ref('int_novelty_breaches') }} as claims

    union all

    -- Every line of the file counts, so the file stands for them.
    select
        scorings.scoring_id,
        'fragment_count' as metric,
        'file' as role,
        coalesce(fragment_files.fragment_count, 0) as numerator,
        0 as denominator,
        cast(null as string) as drug,
        cast(null as string) as disease,
        cast(null as string) as match_rule,
        cast(null as string) as detail,
        false as is_in_gold,
        {{ origin('files') }}
    from {{ ref('int_scorings') }} as scorings
    inner join {{ source('events', 'input_files') }} as files on scorings.reading_id = files.reading_id
    left join fragment_files on scorings.reading_id = fragment_files.reading_id
    where files.role = 'fragments.jsonl'
)

select
    {{ run_columns('scorings') }},
    scorings.gold_set,
    evidence.metric,
    evidence.role,
    cast(evidence.numerator as bigint) as numerator,
    cast(evidence.denominator as bigint) as denominator,
    evidence.drug,
    evidence.disease,
    evidence.match_rule,
    evidence.detail,
    case when evidence.is_in_gold then scorings.gold_folder else scorings.folder end as folder,
    {{ origin('evidence') }}
from evidence
inner join {{ ref('int_scorings') }} as scorings on evidence.scoring_id = scorings.scoring_id
where scorings.is_in_figures
