{#
    Whether two name keys are alike enough for a person to look: equal, one within the other, or a slip or two apart.
    Names that differ only in their digits, such as two development codes, are different on purpose.
    This only ever raises a finding. Nothing is matched by it.
#}
{% macro is_near_miss(left, right) -%}
    case
        when {{ left }} = {{ right }} then true
        when least(length({{ left }}), length({{ right }})) < 5 then false
        when
            instr({{ left }}, {{ right }}) > 0 or instr({{ right }}, {{ left }}) > 0
            or (
                abs(length({{ left }}) - length({{ right }})) <= 2
                and levenshtein({{ left }}, {{ right }}) <= case when length({{ left }}) < 8 then 1 else 2 end
            )
            then translate({{ left }}, '0123456789', '') != translate({{ right }}, '0123456789', '')
        else false
    end
{%- endmacro %}
