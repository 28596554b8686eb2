-- Each rate that rests on grades must come out again from its evidence, and no grade may vanish without a finding.
with stated as (
    {% for metric in ['ve', 'fp'] %}
        select
            cell_id,
            gold_set,
            '{{ metric }}_rate' as metric,
            '{{ 'transcript' if metric == 've' else 'hypothesis' }}' as kind,
            '{{ metric }}' as criterion,
            {{ metric }}_rate as rate
        from {{ ref('cell_metrics') }}
        union all
    {% endfor %}
    select
        cell_id,
        gold_set,
        'grade_rates.rate' as metric,
        kind,
        criterion,
        rate
    from {{ ref('grade_rates') }}
),

summed as (
    select
        cell_id,
        gold_set,
        metric,
        kind,
        criterion,
        {{ rounded(ratio('sum(numerator)', 'sum(denominator)')) }} as rate
    from {{ ref('grade_evidence') }}
    group by cell_id, gold_set, metric, kind, criterion
)

select
    coalesce(stated.cell_id, summed.cell_id) as subject,
    coalesce(stated.metric, summed.metric) as problem
from stated
full outer join summed
    on
        {{ same('stated', 'summed', ['cell_id', 'metric', 'kind', 'criterion']) }}
        and coalesce(stated.gold_set, '') = coalesce(summed.gold_set, '')
where stated.rate is distinct from summed.rate

union all

select
    grades.event_id as subject,
    'neither matched nor reported' as problem
from {{ source('events', 'grades') }} as grades
inner join {{ ref('int_attachments') }} as files on grades.reading_id = files.reading_id
left join {{ ref('int_grade_matches') }} as matches on grades.event_id = matches.event_id and matches.item_count = 1
left join {{ ref('int_grade_findings') }} as findings
    on grades.sha256 = findings.sha256 and coalesce(grades.line, 0) = coalesce(findings.line, 0)
where matches.event_id is null and findings.topic is null
