{# The columns that name a cell, and those that name an arm: a config's cells pooled over diseases. #}
{% macro cell_columns(relation) -%}
    {%- for column in [
        'cell_id', 'study', 'config', 'version', 'model', 'disease', 'cutoff', 'is_comparator', 'is_synthetic',
        'gold_set', 'ablation_id',
    ] -%}
        {{ relation }}.{{ column }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{% macro arm_columns(relation) -%}
    {{ ablation_columns(relation) }}, {{ relation }}.config, {{ relation }}.is_comparator
{%- endmacro %}


{% macro same(left, right, columns) -%}
    {%- for column in columns -%}
        {{ left }}.{{ column }} = {{ right }}.{{ column }}{{ ' and ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{# Whose grades a figure rests on. A model's are never shown without saying so. #}
{% macro graded_by(human_count, model_count) -%}
    case
        when {{ human_count }} > 0 and {{ model_count }} > 0 then 'human and model'
        when {{ human_count }} > 0 then 'human'
        when {{ model_count }} > 0 then 'model'
    end
{%- endmacro %}


{# Student's 97.5% quantile: exact to two degrees of freedom, then Abramowitz and Stegun 26.7.5 (within 0.004). #}
{% macro t_95(freedom) -%}
    case
        when {{ freedom }} = 1 then cast(12.706205 as double)
        when {{ freedom }} = 2 then cast(4.302653 as double)
        when {{ freedom }} > 2
            then {{ z_95() }}
            {%- for term in [2.372271, 2.822499, 2.555850, 1.589534] %}
            + cast({{ term }} as double) / nullif(power({{ freedom }}, {{ loop.index }}), 0)
            {%- endfor %}
    end
{%- endmacro %}


{# `overall` names the row for all gates, so a gate of the user's must not. #}
{% macro audited_gate(gate) -%}
    case when {{ gate }} = 'overall' then 'gate overall' else {{ gate }} end
{%- endmacro %}


{% macro same_cell(left, right) -%}
    {{ left }}.cell_id = {{ right }}.cell_id and {{ left }}.gold_set is not distinct from {{ right }}.gold_set
{%- endmacro %}
