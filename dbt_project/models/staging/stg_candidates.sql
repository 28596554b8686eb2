-- One row per hypothesis or kill as written. A missing id is '', so that joins on it need no null handling.
{% for table, is_surfaced in [('hypotheses', 'true'), ('kills', 'false')] %}
    select
        written.reading_id,
        {{ is_surfaced }} as is_surfaced,
        {{ 'written.gate' if table == 'kills' else 'cast(null as string)' }} as gate,
        {{ 'written.reason' if table == 'kills' else 'cast(null as string)' }} as kill_reason,
        {{ 'written.chain_key' if table == 'hypotheses' else 'cast(null as string)' }} as chain_key,
        written.drug,
        written.drug_key,
        coalesce(written.drug_id, '') as drug_id,
        written.drug_label,
        written.disease,
        written.disease_key,
        coalesce(written.disease_id, '') as disease_id,
        written.disease_label,
        {{ origin('written') }}
    from {{ source('events', table) }} as written
    {{ 'union all' if not loop.last }}
{% endfor %}
