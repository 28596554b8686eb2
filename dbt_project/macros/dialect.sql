{# All that SQL engines spell differently. Models use only what DuckDB and Spark share, and these macros. #}

{# Six decimals, ties to even, as Python's round(x, 6). #}
{% macro rounded(value) -%}
    {{ adapter.dispatch('rounded', 'crucible_eval')(value) }}
{%- endmacro %}

{% macro duckdb__rounded(value) -%}
    round_even({{ value }}, 6)
{%- endmacro %}

{% macro spark__rounded(value) -%}
    bround({{ value }}, 6)
{%- endmacro %}


{# An aggregate: the distinct values that are not null, sorted and joined by commas; null if there is none. #}
{% macro sorted_list(value) -%}
    {{ adapter.dispatch('sorted_list', 'crucible_eval')(value) }}
{%- endmacro %}

{% macro duckdb__sorted_list(value) -%}
    nullif(array_to_string(list_sort(list_distinct(list({{ value }}))), ', '), '')
{%- endmacro %}

{% macro spark__sorted_list(value) -%}
    nullif(array_join(array_sort(collect_set({{ value }})), ', '), '')
{%- endmacro %}


{# A row for each piece of a text, and none for null. It may appear once in a select list. #}
{% macro each_piece(value, separator) -%}
    {{ adapter.dispatch('each_piece', 'crucible_eval')(value, separator) }}
{%- endmacro %}

{% macro duckdb__each_piece(value, separator) -%}
    unnest(string_split({{ value }}, '{{ separator }}'))
{%- endmacro %}

{% macro spark__each_piece(value, separator) -%}
    explode(split({{ value }}, '[{{ separator }}]'))
{%- endmacro %}


{# A text's words in lower case, each between spaces, so that `instr` finds whole words only. #}
{% macro spaced_words(value) -%}
    {{ adapter.dispatch('spaced_words', 'crucible_eval')(value) }}
{%- endmacro %}

{% macro duckdb__spaced_words(value) -%}
    regexp_replace(' ' || lower({{ value }}) || ' ', '[^\p{L}\p{N}]+', ' ', 'g')
{%- endmacro %}

{% macro spark__spaced_words(value) -%}
    regexp_replace(' ' || lower({{ value }}) || ' ', r'[^\p{L}\p{N}]+', ' ')
{%- endmacro %}
