-- One row per arm, disease of its runs and gold pair, with the share of those runs that surfaced or killed it.
-- Unlabelled pairs cannot be matched between runs, so one row holds them all, and its shares are means per run.
with outcomes as (
    select
        runs.ablation_id,
        runs.config,
        case
            when runs.answers_for_all_gold and pairs.label != 'unlabelled' then pairs.disease_entity
            else runs.run_disease
        end as run_disease,
        pairs.label,
        {% for column in ['drug_entity', 'disease_entity', 'drug', 'disease', 'expected_gate'] %}
            case when pairs.label != 'unlabelled' then pairs.{{ column }} end as {{ column }},
        {% endfor %}
        pairs.is_surfaced,
        pairs.is_considered,
        case when not pairs.is_surfaced then pairs.killing_gate end as killing_gate,
        1 as pair_count
    from {{ ref('int_pairs') }} as pairs
    inner join {{ ref('int_arm_runs') }} as runs on pairs.scoring_id = runs.scoring_id and runs.is_first_disease

    union all

    select
        runs.ablation_id,
        runs.config,
        runs.run_disease,
        'unlabelled' as label,
        {% for column in ['drug_entity', 'disease_entity', 'drug', 'disease', 'expected_gate'] %}
            cast(null as string) as {{ column }},
        {% endfor %}
        true as is_surfaced,
        true as is_considered,
        cast(null as string) as killing_gate,
        lists.remainder_count as pair_count
    from {{ ref('int_ranked_lists') }} as lists
    inner join {{ ref('int_arm_runs') }} as runs on lists.scoring_id = runs.scoring_id and runs.is_first_disease
    where lists.remainder_count > 0
),

arm_diseases as (
    select distinct
        ablation_id,
        config,
        run_disease,
        run_count
    from {{ ref('int_arm_runs') }}
)

select
    outcomes.ablation_id,
    outcomes.config,
    outcomes.run_disease,
    outcomes.label,
    outcomes.drug_entity,
    outcomes.disease_entity,
    min({{ pair_text('outcomes') }}) as pair,
    bool_or(outcomes.is_considered) as is_considered,
    {% for gate in ['G1', 'G2', 'G3', 'G4'] %}
        {{ ratio("count(*) filter (where outcomes.killing_gate = '" ~ gate ~ "')", 'arm_diseases.run_count') }}
            as killed_share_{{ gate | lower }},
    {% endfor %}
    -- Set where the pair got as far as the gate that it was planted for.
    min(
        case
            when outcomes.is_surfaced or outcomes.killing_gate >= outcomes.expected_gate then outcomes.expected_gate
        end
    ) as reached_gate,
    {{ ratio('sum(case when outcomes.is_surfaced then outcomes.pair_count else 0 end)', 'arm_diseases.run_count') }}
        as surfaced_share
from outcomes
inner join arm_diseases
    on
        outcomes.ablation_id = arm_diseases.ablation_id
        and outcomes.config = arm_diseases.config
        and outcomes.run_disease = arm_diseases.run_disease
group by
    outcomes.ablation_id, outcomes.config, outcomes.run_disease, outcomes.label, outcomes.drug_entity,
    outcomes.disease_entity, arm_diseases.run_count
