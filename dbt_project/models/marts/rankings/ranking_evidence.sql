-- One row per number of a current ranking and input row behind it, in the shape of metric_evidence.
with terms as (
    select
        terms.*,
        {{ run_columns('scorings') }},
        scorings.gold_set,
        case when terms.role = 'left_out' then scorings.gold_folder else scorings.folder end as folder
    from {{ ref('int_ranking_terms') }} as terms
    inner join {{ ref('int_scorings') }} as scorings on terms.scoring_id = scorings.scoring_id
),

-- The same rows serve a column of ranking_metrics and, as `column.k`, a row of ranking_depths.
named as (
    select
        terms.*,
        terms.metric as column_name
    from terms
    inner join {{ ref('ranking_metrics') }} as rankings
        on terms.run_id = rankings.run_id and terms.gold_set is not distinct from rankings.gold_set
    where terms.k = 0 or terms.k = rankings.top_k
    union all
    select
        *,
        metric || '.' || cast(k as string) as column_name
    from terms
    where k > 0
    union all
    select
        *,
        'hits_at_' || cast(k as string) as column_name
    from terms
    where metric = 'hits_at_k' and k in (1, 5, 10, 20)
)

select
    {{ run_columns('named') }},
    named.gold_set,
    named.column_name as metric,
    named.role,
    cast(named.numerator as double) as numerator,
    cast(named.denominator as double) as denominator,
    named.drug,
    named.disease,
    named.match_rule,
    named.detail,
    named.folder,
    {{ origin('named') }}
from named
order by named.scoring_id, named.column_name, named.drug nulls first, named.disease nulls first, named.event_id
