{# One list of `non_retrieval_tools`, spelled as ingest spells a tool's key. #}
{% macro tool_keys(group) -%}
    (
        {%- for name in var('non_retrieval_tools')[group] -%}
            '{{ modules.re.sub('[\\W_]+', '', name.split('__')[-1] | lower) }}'{{ ', ' if not loop.last }}
        {%- endfor -%}
    )
{%- endmacro %}
