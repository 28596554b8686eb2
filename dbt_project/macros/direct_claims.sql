{# The keys of one side's direct-claim predicates, as a SQL list. Ingest drops case and separators from keys. #}
{% macro direct_claim_keys(side) -%}
    (
    {%- for predicate in var('direct_claim_predicates')[side] -%}
        {%- set key = modules.re.sub('[\\W_]+', '', predicate | lower) -%}
        '{{ key }}', 'is{{ key }}', 'was{{ key }}'{{ ', ' if not loop.last }}
    {%- endfor -%}
    )
{%- endmacro %}
