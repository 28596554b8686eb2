-- One row per fragment that a chain step cites, or per step that cites none, with what the bundle holds for it.
select
    links.reading_id,
    links.hypothesis_event_id,
    links.step_number,
    links.fragment_id,
    fragments.source_id,
    coalesce(fragments.is_contradiction, false) as is_contradiction,
    case
        when links.fragment_id is null then 'cites no fragment'
        when fragments.fragment_id is null then 'cites ' || links.fragment_id || ', which is not in the bundle'
        when fragments.source_id is null then 'cites ' || links.fragment_id || ', which has no source_id'
    end as flaw,
    {{ origin('links') }},
    {{ origin('fragments', to_prefix='fragment_') }}
from {{ source('events', 'chain_links') }} as links
left join {{ source('events', 'fragments') }} as fragments
    on links.reading_id = fragments.reading_id and links.fragment_id = fragments.fragment_id
