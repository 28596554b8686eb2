{# With an empty denominator a ratio is null. Plain division gives NaN in DuckDB, and NaN >= 1.0 is true. #}
{% macro ratio(numerator, denominator) -%}
    (cast({{ numerator }} as double) / nullif({{ denominator }}, 0))
{%- endmacro %}


{% macro z_95() -%}
    cast(1.959964 as double)
{%- endmacro %}


{# One end of the 95% Wilson interval of k in n; `side` is '-' or '+'. k may be fractional. #}
{% macro wilson_limit(k, n, side) -%}
    abs(
        ({{ k }}) + {{ z_95() }} * {{ z_95() }} / 2 {{ side }} {{ z_95() }}
        * sqrt({{ ratio('(' ~ k ~ ') * ((' ~ n ~ ') - (' ~ k ~ '))', n) }} + {{ z_95() }} * {{ z_95() }} / 4)
    ) / (({{ n }}) + {{ z_95() }} * {{ z_95() }})
{%- endmacro %}


{# Three columns: a rate, and the ends of its interval. #}
{% macro rate_with_interval(name, k, n) -%}
    {{ rounded(ratio(k, n)) }} as {{ name }},
    {{ rounded(wilson_limit(k, n, '-')) }} as {{ name }}_low,
    {{ rounded(wilson_limit(k, n, '+')) }} as {{ name }}_high
{%- endmacro %}


{# The same from totals over replicates. They meet the same pairs, so the interval takes mean counts per run. #}
{% macro replicated_rate_with_interval(name, k, n, run_count) -%}
    {{ rounded(ratio(k, n)) }} as {{ name }},
    {{ rounded(wilson_limit(ratio(k, run_count), ratio(n, run_count), '-')) }} as {{ name }}_low,
    {{ rounded(wilson_limit(ratio(k, run_count), ratio(n, run_count), '+')) }} as {{ name }}_high
{%- endmacro %}


{# A sum of fractions that does not depend on the order of the rows, as one of doubles does. 0 over no rows. #}
{% macro exact_sum(value) -%}
    cast(coalesce(sum(cast({{ value }} as decimal(38, 18))), 0) as double)
{%- endmacro %}


{# Rounds a number that may be negative. Adding zero turns -0.0 into 0.0. #}
{% macro rounded_difference(value) -%}
    ({{ rounded(value) }} + cast(0 as double))
{%- endmacro %}
