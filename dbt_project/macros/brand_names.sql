{# Whether a gold set lets the built-in dictionary speak for a name: it has not opted out, nor listed the name itself. #}
{% macro may_use_brand_name(gold_reading_id, brands) -%}
    {{ gold_reading_id }} not in (
        select opt_outs.reading_id from {{ source('events', 'brand_name_opt_outs') }} as opt_outs
        where opt_outs.term is null
    )
    and not exists (
        select 1 from {{ source('events', 'brand_name_opt_outs') }} as opt_outs
        where opt_outs.reading_id = {{ gold_reading_id }} and opt_outs.term = {{ brands }}.term
    )
    and (
        {{ brands }}.term = {{ brands }}.generic_name or not exists (
            select 1 from {{ source('events', 'vocabulary_terms') }} as overruling
            where overruling.reading_id = {{ gold_reading_id }} and overruling.term = {{ brands }}.term
        )
    )
{%- endmacro %}
