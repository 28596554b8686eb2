-- One row per scoring and oddity in what became of its pairs.
with pairs as (
    select * from {{ ref('int_pairs') }}
),

places as (
    select
        places.*,
        places.merit = cuts.merit as is_at_cut,
        scorings.file,
        scorings.sha256
    from {{ ref('int_ranked_places') }} as places
    inner join {{ ref('int_scorings') }} as scorings on places.scoring_id = scorings.scoring_id
    left join {{ ref('int_ranked_places') }} as cuts on places.scoring_id = cuts.scoring_id and cuts.place = cuts.top_k
    where places.row_count > 1 or places.merit = cuts.merit
),

met_negatives as (
    select distinct scoring_id from pairs
    where is_negative and is_considered
)

select
    scoring_id,
    'killed_and_surfaced' as topic,
    {{ pair_text('pairs') }} || ' was killed by ' || killing_gate || ' and also surfaced; it counts as surfaced'
        as message,
    false as is_in_gold,
    kill_file as file,
    kill_sha256 as sha256,
    kill_line as line
from pairs
where is_surfaced and is_killed

union distinct

select
    scoring_id,
    'repeat' as topic,
    written_drug || ' -> ' || written_disease || ' repeats a pair that was already '
    || case when is_surfaced then 'surfaced' else 'killed' end || ', and is counted once' as message,
    false as is_in_gold,
    file,
    sha256,
    line
from {{ ref('int_candidates') }}
where repeat_number > 1

union distinct

select
    scoring_id,
    'repeat' as topic,
    cast(count(*) as string) || ' pair(s) stand in the ranking more than once; the best row of each counts' as message,
    false as is_in_gold,
    min(file) as file,
    min(sha256) as sha256,
    min(line) as line
from places
where row_count > 1
group by scoring_id

union distinct

select
    scoring_id,
    'tie_at_top_k' as topic,
    cast(count(*) as string) || ' pairs share the score at which top_k cuts the list; their names decide which count'
        as message,
    false as is_in_gold,
    min(file) as file,
    min(sha256) as sha256,
    min(line) as line
from places
where not is_dropped and is_at_cut
group by scoring_id, merit
having bool_or(is_surfaced) and not bool_and(is_surfaced)

union distinct

select
    kills.scoring_id,
    case when kills.label = 'positive' then 'positive_killed' else 'unexpected_gate' end as topic,
    'the ' || kills.label || ' ' || {{ pair_text('kills') }} || ' was killed by ' || kills.gate
    || case when kills.label = 'negative' then '; gold expects ' || kills.expected_gate else '' end as message,
    false as is_in_gold,
    kills.file,
    kills.sha256,
    kills.line
from {{ ref('int_gate_kills') }} as kills
where kills.label = 'positive' or (kills.label = 'negative' and kills.gate != kills.expected_gate)

union distinct

select
    scoring_id,
    'undated_positives' as topic,
    cast(count(*) as string) || ' positive(s) count as eligible, though a missing or vague date leaves it open'
    || ' whether they were established after the cutoff' as message,
    true as is_in_gold,
    min(gold_file) as file,
    min(gold_sha256) as sha256,
    min(gold_line) as line
from pairs
where is_positive and not is_established_after_cutoff
group by scoring_id

union distinct

select
    scorings.scoring_id,
    case when scorings.is_covered then 'no_negative_met' else 'no_gold' end as topic,
    case
        when scorings.is_covered then 'the run met no planted negative, so nothing tested its gates'
        when scorings.gold_set is null then 'no gold set covers its disease (' || diseases.disease || ')'
        when scorings.gold_version is null
            then 'cell.json names the gold set ' || scorings.gold_set || ', which is absent'
        else 'the gold set ' || scorings.gold_set || ' does not cover its disease (' || diseases.disease || ')'
    end as message,
    false as is_in_gold,
    scorings.file,
    scorings.sha256,
    scorings.line
from {{ ref('int_scorings') }} as scorings
inner join {{ ref('int_run_diseases') }} as diseases on scorings.scoring_id = diseases.scoring_id
left join met_negatives on scorings.scoring_id = met_negatives.scoring_id
where
    not scorings.is_covered
    or (met_negatives.scoring_id is null and (scorings.is_leave_out or not scorings.is_comparator))
