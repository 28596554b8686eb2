-- One row per input row behind a number that metric_evidence and ranking_evidence leave out, and per input file.
{% set no_pair %}
    cast(null as string) as drug, cast(null as string) as disease, cast(null as string) as match_rule
{% endset %}

with scorings as (
    select * from {{ ref('int_scorings') }}
    where is_in_figures
),

evidence as (
    select
        kills.scoring_id,
        case kills.label
            when 'negative' then 'negatives_killed' when 'positive' then 'positives_killed' else 'unlabelled_killed'
        end as metric,
        'killed' as role,
        1 as numerator,
        kills.drug,
        kills.disease,
        kills.match_rule,
        kills.gate as detail,
        {{ origin('kills') }}
    from {{ ref('int_gate_kills') }} as kills

    union all

    select
        ranked.scoring_id,
        'already_known_count' as metric,
        'dropped' as role,
        1 as numerator,
        ranked.drug,
        ranked.disease,
        {{ match_rule_name('greatest(ranked.drug_rule_number, ranked.disease_rule_number)') }} as match_rule,
        cast(null as string) as detail,
        {{ origin('ranked') }}
    from {{ ref('int_ranked_pairs') }} as ranked
    where ranked.is_dropped

    union all

    -- A list may hold millions of pairs, so its file stands for them.
    select
        lists.scoring_id,
        'ranked_count' as metric,
        'list' as role,
        lists.ranked_count as numerator,
        {{ no_pair }},
        'its distinct pairs, less those already known' as detail,
        {{ origin('scorings') }}
    from {{ ref('int_ranked_lists') }} as lists
    inner join scorings on lists.scoring_id = scorings.scoring_id

    {% for role, reading in [('run_file', 'reading_id'), ('gold_file', 'gold_reading_id')] %}
        union all
        select
            scorings.scoring_id,
            'input_files' as metric,
            '{{ role }}' as role,
            0 as numerator,
            {{ no_pair }},
            cast(null as string) as detail,
            {{ origin('files') }}
        from scorings
        inner join {{ source('events', 'input_files') }} as files on scorings.{{ reading }} = files.reading_id
    {% endfor %}
)

select
    {{ run_columns('scorings') }},
    scorings.gold_set,
    evidence.metric,
    evidence.role,
    cast(evidence.numerator as bigint) as numerator,
    cast(0 as bigint) as denominator,
    evidence.drug,
    evidence.disease,
    evidence.match_rule,
    evidence.detail,
    case when evidence.role = 'gold_file' then scorings.gold_folder else scorings.folder end as folder,
    {{ origin('evidence') }}
from evidence
inner join scorings on evidence.scoring_id = scorings.scoring_id
order by scorings.scoring_id, evidence.metric, evidence.file, evidence.line nulls first, evidence.event_id
