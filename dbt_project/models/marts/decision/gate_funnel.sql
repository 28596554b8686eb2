-- One row per ablation, gold label and stage: the full runs' candidates that were still alive there.
{% set stages = ['considered', 'G1', 'G2', 'G3', 'G4', 'surfaced'] %}
with counts as (
    select
        {{ ablation_id('scorings') }} as ablation_id,
        {% for column in ['study', 'version', 'model', 'cutoff', 'gold_set', 'is_synthetic'] %}
            scorings.{{ column }},
        {% endfor %}
        pairs.label,
        count(*) as alive_0,
        {% for number in range(1, 5) %}
            count(*) filter (
                where
                pairs.is_surfaced
                or pairs.killing_gate not in ('G1', 'G2', 'G3', 'G4')
                or pairs.killing_gate > 'G{{ number }}'
            ) as alive_{{ number }},
        {% endfor %}
        count(*) filter (where pairs.is_surfaced) as alive_5
    from {{ ref('int_scorings') }} as scorings
    inner join {{ ref('int_pairs') }} as pairs on scorings.scoring_id = pairs.scoring_id
    where scorings.is_in_figures and scorings.config = 'full' and not scorings.is_comparator and pairs.is_considered
    group by
        scorings.study, scorings.version, scorings.model, scorings.cutoff, scorings.gold_set, scorings.is_synthetic,
        pairs.label
),

stages as (
    {% for stage in stages %}
        select
            {{ ablation_columns('counts') }},
            counts.label,
            '{{ stage }}' as stage,
            cast({{ loop.index0 }} as bigint) as stage_number,
            counts.alive_{{ loop.index0 }} as pair_count
        from counts
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select * from stages
order by {{ ablation_order('stages') }}, stages.label, stages.stage_number
