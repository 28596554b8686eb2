{# The gates that a run's config says it ran, sorted and joined by ';'. Null for a comparator of the user's own. #}
{% macro gates_of_config(run) -%}
    case
        when {{ run }}.is_declared_comparator then null
        when {{ run }}.config in ('raw', 'tournament-only') then ''
        when {{ run }}.config = 'no-G1' then 'G2;G3;G4'
        when {{ run }}.config = 'no-G2' then 'G1;G3;G4'
        when {{ run }}.config = 'no-G3' then 'G1;G2;G4'
        when {{ run }}.config = 'no-G4' then 'G1;G2;G3'
        else 'G1;G2;G3;G4'
    end
{%- endmacro %}
