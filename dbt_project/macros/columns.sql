{# Groups of columns that travel together. #}

{# Where an event was read. A prefix tells two origins in one row apart. #}
{% macro origin(relation, from_prefix='', to_prefix='') -%}
    {%- for column in ['event_id', 'file', 'sha256', 'line', 'pointer'] -%}
        {{ relation }}.{{ from_prefix }}{{ column }} as {{ to_prefix }}{{ column }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{# The run that a mart's row belongs to. #}
{% macro run_columns(relation) -%}
    {{ relation }}.run_id, {{ relation }}.run_name, {{ relation }}.study, {{ relation }}.config
{%- endmacro %}


{% macro pair_text(relation) -%}
    {{ relation }}.drug || ' -> ' || {{ relation }}.disease
{%- endmacro %}


{% macro same_pair(left, right) -%}
    {{ left }}.scoring_id = {{ right }}.scoring_id
    and {{ left }}.drug_entity = {{ right }}.drug_entity
    and {{ left }}.disease_entity = {{ right }}.disease_entity
{%- endmacro %}


{# Joins the resolved drug and disease of a row that has keys and ids, as `drugs` and `diseases`. #}
{% macro join_resolved_pair(relation) -%}
    {%- for kind in ['drug', 'disease'] %}
    inner join {{ ref('int_mentions_resolved') }} as {{ kind }}s
        on
            scorings.scoring_id = {{ kind }}s.scoring_id
            and {{ kind }}s.kind = '{{ kind }}'
            and {{ relation }}.{{ kind }}_key = {{ kind }}s.name_key
            and {{ relation }}.{{ kind }}_id = {{ kind }}s.given_id
    {%- endfor %}
{%- endmacro %}


{% macro match_rule_name(rule_number) -%}
    case {{ rule_number }}
        when 1 then 'name' when 2 then 'id' when 3 then 'vocabulary' when 4 then 'short_name' when 5 then 'brand_name'
    end
{%- endmacro %}
