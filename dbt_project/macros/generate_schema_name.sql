{# Marts land in `main`; the other layers in schemas named exactly `staging` and `intermediate`. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}
