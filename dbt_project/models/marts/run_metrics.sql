-- One row per current run and gold set. It only counts the judgements of the intermediate models.
{% set remainder = 'coalesce(max(lists.remainder_count), 0)' %}
with pair_counts as (
    select
        scorings.scoring_id,
        count(*) filter (where pairs.is_considered) + {{ remainder }} as candidates_considered,
        count(*) filter (where pairs.is_surfaced) + {{ remainder }} as surfaced_count,
        count(*) filter (where pairs.is_killed) as killed_count,
        count(*) filter (where pairs.is_positive) as eligible_positive_count,
        count(*) filter (where pairs.is_hit) as rediscovered_count,
        count(*) filter (where pairs.is_unlabelled_survivor) + {{ remainder }} as unlabelled_count,
        count(*) filter (where pairs.is_negative) as planted_negative_count,
        count(*) filter (where pairs.is_leak) as planted_negatives_surfaced,
        count(*) filter (where pairs.is_caught) as planted_negatives_killed,
        count(*) filter (where pairs.is_leak or pairs.is_caught) as planted_negatives_considered,
        cast(coalesce(sum(survivors.step_count), 0) as bigint) as step_count,
        cast(coalesce(sum(survivors.grounded_step_count), 0) as bigint) as grounded_step_count,
        count(*) filter (where survivors.is_fully_grounded) as hypotheses_fully_grounded,
        count(survivors.is_novel) as survivor_count,
        count(*) filter (where not survivors.is_novel) as novelty_violation_count
    from {{ ref('int_scorings') }} as scorings
    left join {{ ref('int_pairs') }} as pairs on scorings.scoring_id = pairs.scoring_id
    left join {{ ref('int_survivors') }} as survivors on {{ same_pair('pairs', 'survivors') }}
    left join {{ ref('int_ranked_lists') }} as lists on scorings.scoring_id = lists.scoring_id
    where scorings.is_in_figures
    group by scorings.scoring_id
),

fragment_counts as (
    select
        reading_id,
        count(*) as fragment_count
    from {{ source('events', 'fragments') }}
    group by reading_id
)

select
    {{ run_columns('scorings') }},
    scorings.version,
    scorings.model,
    diseases.disease,
    scorings.cutoff,
    scorings.replicate,
    scorings.is_comparator,
    scorings.is_ranking,
    scorings.is_synthetic,
    scorings.gold_set,
    scorings.gold_version,
    verdicts.status,
    verdicts.failed_gates,
    coalesce(fragment_counts.fragment_count, 0) as fragment_count,
    counts.candidates_considered,
    counts.surfaced_count,
    counts.killed_count,
    counts.eligible_positive_count,
    counts.rediscovered_count,
    {{ rate_with_interval('rediscovery_recall', 'counts.rediscovered_count', 'counts.eligible_positive_count') }},
    {{ rate_with_interval(
        'precision', 'counts.rediscovered_count', 'counts.rediscovered_count + counts.planted_negatives_surfaced'
    ) }},
    counts.unlabelled_count,
    {{ rounded(ratio('counts.rediscovered_count', 'counts.surfaced_count')) }} as precision_if_unlabelled_false,
    {{ rounded(ratio('counts.rediscovered_count + counts.unlabelled_count', 'counts.surfaced_count')) }}
        as precision_if_unlabelled_true,
    counts.planted_negative_count,
    counts.planted_negatives_considered,
    counts.planted_negatives_killed,
    -- Without gold nothing was checked, which must not read as "none surfaced".
    case
        when scorings.is_covered or counts.planted_negatives_surfaced > 0 then counts.planted_negatives_surfaced
    end as planted_negatives_surfaced,
    {{ rate_with_interval(
        'planted_negative_kill_rate', 'counts.planted_negatives_killed', 'counts.planted_negatives_considered'
    ) }},
    {{ rate_with_interval(
        'planted_negative_coverage', 'counts.planted_negatives_considered', 'counts.planted_negative_count'
    ) }},
    counts.step_count,
    counts.grounded_step_count,
    case when not scorings.is_ranking then counts.hypotheses_fully_grounded end as hypotheses_fully_grounded,
    {{ rate_with_interval('groundedness', 'counts.grounded_step_count', 'counts.step_count') }},
    counts.novelty_violation_count,
    {{ rate_with_interval(
        'novelty_gate_ok', 'counts.survivor_count - counts.novelty_violation_count', 'counts.survivor_count'
    ) }}
from pair_counts as counts
inner join {{ ref('int_scorings') }} as scorings on counts.scoring_id = scorings.scoring_id
inner join {{ ref('int_run_diseases') }} as diseases on scorings.scoring_id = diseases.scoring_id
inner join {{ ref('int_verdicts') }} as verdicts on scorings.version_id = verdicts.version_id
left join fragment_counts on scorings.reading_id = fragment_counts.reading_id
order by scorings.scoring_id
