-- One row per oddity of a bundle that needs no gold to see.
with runs as (
    select * from {{ source('events', 'runs') }}
),

cited_by_kills as (
    select
        links.kill_event_id,
        min(links.fragment_id) as fragment_id,
        count(fragments.fragment_id) as known_count
    from {{ source('events', 'kill_links') }} as links
    left join {{ source('events', 'fragments') }} as fragments
        on links.reading_id = fragments.reading_id and links.fragment_id = fragments.fragment_id
    group by links.kill_event_id
),

-- One finding speaks for all of a bundle's fragments that share a gap, and points at the first.
gaps as (
    {% for topic, table, condition, message in [
        ('undated_fragments', 'fragments', 'items.snapshot_date is null',
            'fragment(s) have no date, so the time slice cannot be checked for them'),
        ('vague_dates', 'fragments', 'items.snapshot_date <= runs.cutoff and items.snapshot_last_date > runs.cutoff',
            'fragment(s) are dated only by the month or year of the cutoff, and count as before it'),
        ('vague_dates', 'source_snapshots',
            'items.snapshot_date <= runs.cutoff and items.snapshot_last_date > runs.cutoff',
            'source(s) are dated only by the month or year of the cutoff, and count as before it'),
        ('fragments_without_claim', 'fragments', 'items.subject_key is null or items.predicate_key is null',
            'fragment(s) have no subject or predicate, so novelty cannot be checked against them'),
    ] %}
        select
            items.reading_id,
            '{{ topic }}' as topic,
            cast(count(*) as string) || ' {{ message }}' as message,
            min(items.file) as file,
            min(items.sha256) as sha256,
            min(items.line) as line
        from {{ source('events', table) }} as items
        inner join runs on items.reading_id = runs.reading_id
        where {{ condition }}
        group by items.reading_id
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    reading_id,
    topic,
    message,
    file,
    sha256,
    line
from gaps

union distinct

select
    reading_id,
    topic,
    message,
    file,
    sha256,
    line
from {{ source('events', 'remarks') }}

union distinct

select
    reading_id,
    'no_cutoff' as topic,
    'the run states no cutoff, so the time slice cannot be checked' as message,
    file,
    sha256,
    line
from runs
where
    cutoff is null
    and reading_id in (select fragments.reading_id from {{ source('events', 'fragments') }} as fragments)

union distinct

select
    reading_id,
    'hash_mismatch' as topic,
    subject || ': the stated hash is ' || stated_hash || ', but '
    || coalesce('the bytes give ' || actual_hash, 'the file is missing') as message,
    file,
    sha256,
    line
from {{ source('events', 'hash_claims') }}
where stated_hash is distinct from actual_hash

union distinct

select
    orders.reading_id,
    'gate_order_conflict' as topic,
    'provenance says that the gates run were "' || orders.gates || '", at odds with the config ' || runs.config
        as message,
    orders.file,
    orders.sha256,
    orders.line
from {{ source('events', 'gate_orders') }} as orders
inner join runs on orders.reading_id = runs.reading_id
where orders.gates != {{ gates_of_config('runs') }}

union distinct

select
    reading_id,
    'cites_contradiction' as topic,
    'step ' || cast(step_number as string) || ' cites ' || fragment_id || ', a contradicting fragment' as message,
    file,
    sha256,
    line
from {{ ref('int_citations') }}
where is_contradiction

union distinct

select
    survivors.reading_id,
    'survivor_reports_failure' as topic,
    {{ pair_text('survivors') }} || ' was surfaced, but reports '
    || case when survivors.reports_direct_claim then 'direct_claim_found' else 'survived: false' end as message,
    survivors.file,
    survivors.sha256,
    survivors.line
from {{ source('events', 'hypotheses') }} as survivors
where survivors.reports_direct_claim or not survivors.reports_survival

union distinct

select
    kills.reading_id,
    'kill_without_fragment' as topic,
    'the kill of ' || {{ pair_text('kills') }} || ' cites '
    || coalesce(cited_by_kills.fragment_id || ', which is not in the bundle', 'no fragment') as message,
    kills.file,
    kills.sha256,
    kills.line
from {{ source('events', 'kills') }} as kills
left join cited_by_kills on kills.event_id = cited_by_kills.kill_event_id
-- G2 kills for want of a fragment, so it has none to cite.
where cited_by_kills.known_count = 0 or (cited_by_kills.known_count is null and kills.gate != 'G2')

union distinct

select
    kills.reading_id,
    case when kills.gate in ('G1', 'G2', 'G3', 'G4') then 'kill_by_disabled_gate' else 'unknown_gate' end as topic,
    {{ pair_text('kills') }} || ' was killed by ' || kills.gate || case
        when kills.gate in ('G1', 'G2', 'G3', 'G4') then ', which the config ' || runs.config || ' leaves out'
        else ', which is none of G1 to G4 and is counted under its own name'
    end as message,
    kills.file,
    kills.sha256,
    kills.line
from {{ source('events', 'kills') }} as kills
inner join runs on kills.reading_id = runs.reading_id
where kills.gate not in ('G1', 'G2', 'G3', 'G4') or instr({{ gates_of_config('runs') }}, kills.gate) = 0
