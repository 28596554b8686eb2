{# An id that depends on these values alone. Each is prefixed by its length, so that no two lists read alike. #}
{% macro id_of(values) -%}
    substr(md5(
        {%- for value in values %}
        coalesce(cast(length(cast({{ value }} as string)) as string) || ':' || cast({{ value }} as string), '-')
        {{- ' ||' if not loop.last }}
        {%- endfor %}
    ), 1, 16)
{%- endmacro %}


{# Runs are compared only within one ablation. #}
{% macro ablation_id(scorings) -%}
    {{ id_of([
        scorings ~ '.study', scorings ~ '.version', scorings ~ '.model', scorings ~ '.cutoff',
        scorings ~ '.gold_set', scorings ~ '.is_synthetic',
    ]) }}
{%- endmacro %}


{% macro ablation_columns(relation) -%}
    {%- for column in ['ablation_id', 'study', 'version', 'model', 'cutoff', 'gold_set', 'is_synthetic'] -%}
        {{ relation }}.{{ column }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{# A run's disease as a key that other runs share. An entity that gold does not know is the run's own. #}
{% macro comparable_disease(scorings, diseases) -%}
    case
        when {{ diseases }}.disease_entity not like 'RUN%' then {{ diseases }}.disease_entity
        else coalesce({{ scorings }}.disease_key, {{ diseases }}.disease)
    end
{%- endmacro %}


{% macro ablation_order(relation) -%}
    {%- for column in ['study', 'is_synthetic', 'version', 'model', 'cutoff', 'gold_set'] -%}
        {{ relation }}.{{ column }} nulls first{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}
