{# The arms of an ablation, in the order of every listing, with the gate that each leaves out. #}
{% macro protocol_arms() -%}
    (
        values
        (1, 'full', null), (2, 'raw', null), (3, 'tournament-only', null),
        (4, 'no-G1', 'G1'), (5, 'no-G2', 'G2'), (6, 'no-G3', 'G3'), (7, 'no-G4', 'G4')
    ) as protocol (arm_number, config, left_out_gate)
{%- endmacro %}


{# Whether a run is in one of those arms. Another system is not, even if it calls its config `full`. #}
{% macro is_protocol_arm(run) -%}
    (
        (({{ run }}.config = 'full' and not {{ run }}.is_comparator)
        or {{ run }}.config in ('raw', 'tournament-only', 'no-G1', 'no-G2', 'no-G3', 'no-G4'))
    )
{%- endmacro %}


{% macro default_recall_margin() -%}
    cast(0.1 as double)
{%- endmacro %}


{# Any one of eight conditions can refute, so each is tested at 2.5% / 8 (Bonferroni). #}
{% macro z_refuting() -%}
    cast(2.734369 as double)
{%- endmacro %}


{% macro same_comparison(left, right) -%}
    {{ left }}.ablation_id = {{ right }}.ablation_id and {{ left }}.comparator = {{ right }}.comparator
{%- endmacro %}


{#
    The delta method's variance of the full arm's precision minus the comparator's, from the sums of int_comparisons:
    the sum over pairs of (x (y - P) / S - w (y - Q) / T) squared, multiplied out. Null if S or T is 0.
#}
{% macro precision_delta_variance() -%}
    {%- set s, t = '(positive_x + negative_x)', '(positive_w + negative_w)' -%}
    (
        (negative_x * negative_x * positive_xx + positive_x * positive_x * negative_xx)
        / nullif({{ s }} * {{ s }} * {{ s }} * {{ s }}, 0)
        + (negative_w * negative_w * positive_ww + positive_w * positive_w * negative_ww)
        / nullif({{ t }} * {{ t }} * {{ t }} * {{ t }}, 0)
        - 2 * (negative_x * negative_w * positive_xw + positive_x * positive_w * negative_xw)
        / nullif({{ s }} * {{ s }} * {{ t }} * {{ t }}, 0)
    )
{%- endmacro %}


{# The square root of what only rounding can make negative. Unlike `greatest`, this keeps a null. #}
{% macro root(value) -%}
    sqrt(case when {{ value }} < 0 then 0 else {{ value }} end)
{%- endmacro %}


{# An aggregate: the first ten names, by a `rank` from 1, and how many more there are. Null over no rows. #}
{% macro first_names(name, rank) -%}
    {{ sorted_list('case when ' ~ rank ~ ' <= 10 then ' ~ name ~ ' end') }}
    || case when count(*) > 10 then ' and ' || cast(count(*) - 10 as string) || ' more' else '' end
{%- endmacro %}
