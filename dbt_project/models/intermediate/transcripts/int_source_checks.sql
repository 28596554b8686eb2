-- One row per run with transcripts and source that its hypotheses cite: `verified`, `unverified` or `unknown`.
with transcribed as (
    select distinct run_id from {{ ref('int_transcript_blocks') }}
),

sources as (
    select distinct
        runs.run_id,
        fragments.source_id,
        fragments.source_keys
    from {{ ref('int_run_versions') }} as runs
    inner join transcribed on runs.run_id = transcribed.run_id
    inner join {{ ref('int_citations') }} as citations on runs.reading_id = citations.reading_id
    inner join {{ source('events', 'fragments') }} as fragments on citations.fragment_event_id = fragments.event_id
    where runs.is_current and fragments.source_id is not null
),

-- A source id may list several ids, each of which is needed. One result must hold all the parts of an id.
needs as (
    select
        run_id,
        source_id,
        {{ each_piece("coalesce(source_keys, '')", ' ') }} as need
    from sources
),

need_parts as (
    select
        *,
        length(need) - length(replace(need, '+', '')) + 1 as part_count,
        {{ each_piece('need', '+') }} as id_key
    from needs
    where need != ''
),

answers as (
    {% for table in ['transcript_blocks', 'spilled_texts'] %}
        select
            retrievals.run_id,
            retrievals.event_id,
            {{ each_piece('stored.identifiers', ' ') }} as id_key
        from {{ ref('int_retrievals') }} as retrievals
        inner join {{ source('events', table) }} as stored on retrievals.event_id = stored.event_id
        where retrievals.gap is null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

phrases as (
    select
        run_id,
        source_id,
        {{ spaced_words('source_id') }} as phrase
    from sources
    where source_keys is null
),

phrase_places as (
    select distinct
        retrievals.run_id,
        retrievals.event_id
    from {{ ref('int_retrievals') }} as retrievals
    inner join phrases on retrievals.run_id = phrases.run_id
    where retrievals.gap is null
),

wordings as (
    {% for table in ['transcript_blocks', 'spilled_texts'] %}
        select
            phrase_places.run_id,
            phrase_places.event_id,
            {{ spaced_words('stored.text') }} as words,
            {{ spaced_words("coalesce(stored.arguments, '')" if loop.first else "''") }} as asked_words
        from phrase_places
        inner join {{ source('events', table) }} as stored on phrase_places.event_id = stored.event_id
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

hits as (
    select
        need_parts.run_id,
        need_parts.source_id,
        need_parts.need,
        answers.event_id
    from need_parts
    inner join answers on need_parts.run_id = answers.run_id and need_parts.id_key = answers.id_key
    group by need_parts.run_id, need_parts.source_id, need_parts.need, need_parts.part_count, answers.event_id
    having count(*) >= need_parts.part_count

    union all

    -- A source that is free text has no key, and is sought word for word.
    select
        phrases.run_id,
        phrases.source_id,
        '' as need,
        wordings.event_id
    from phrases
    inner join wordings on phrases.run_id = wordings.run_id
    where
        phrases.phrase != ' '
        and instr(wordings.words, phrases.phrase) > 0
        and instr(wordings.asked_words, phrases.phrase) = 0
),

gaps as (
    select
        run_id,
        min(gap) as gap
    from {{ ref('int_retrievals') }}
    group by run_id
),

-- A need that nothing met sorts first, and so decides for its source. Otherwise the first hit is the evidence.
ranked as (
    select
        needs.run_id,
        needs.source_id,
        retrievals.tool_name,
        retrievals.folder,
        {{ origin('retrievals') }},
        row_number() over (
            partition by needs.run_id, needs.source_id
            order by
                retrievals.file nulls first, retrievals.line nulls first, retrievals.pointer nulls first,
                retrievals.event_id nulls first, retrievals.tool_name nulls first
        ) as hit_number
    from needs
    left join hits on needs.run_id = hits.run_id and needs.source_id = hits.source_id and needs.need = hits.need
    left join {{ ref('int_retrievals') }} as retrievals
        on hits.run_id = retrievals.run_id and hits.event_id = retrievals.event_id and retrievals.gap is null
)

select
    ranked.*,
    case
        when ranked.event_id is not null then 'verified'
        when gaps.gap is not null then 'unknown'
        else 'unverified'
    end as verdict,
    case when ranked.event_id is null then gaps.gap end as gap
from ranked
left join gaps on ranked.run_id = gaps.run_id
where ranked.hit_number = 1
