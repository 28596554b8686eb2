{# The columns identify a row, and none of the `required` ones is null. One test a model keeps builds quick. #}
{% test grain(model, columns, required=[]) %}
select {{ columns | join(', ') }}, count(*) as row_count
from {{ model }}
group by {{ columns | join(', ') }}
having
    count(*) > 1
    {%- for column in [columns[0]] + required %}
    or count({{ column }}) < count(*)
    {%- endfor %}
{% endtest %}
