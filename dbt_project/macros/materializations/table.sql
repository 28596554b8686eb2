{#
    Every build starts from an empty database, so a table needs no backup, swap or clean-up. This makes one in a single
    round trip, with its contract and comments, where dbt-duckdb takes a dozen. Anything unusual is left to dbt-duckdb.
#}
{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set columns = model.columns.values() | list %}
    {% set has_constraints = model.constraints or columns | selectattr('constraints') | list %}
    {% if load_cached_relation(this) or pre_hooks or post_hooks or has_constraints or model.language != 'sql' %}
        {{ return(dbt.materialization_table_duckdb()) }}
    {% endif %}

    {% call statement('main', auto_begin=false) %}
        begin;
        create table {{ this }} as (
            {{ compiled_code }}
        );
        {% if config.get('contract').enforced %}
            {{ fail_unless_columns_are(columns) }};
        {% endif %}
        {% if config.persist_relation_docs() %}
            comment on table {{ this }} is '{{ model.description | replace("'", "''") }}';
        {% endif %}
        {% set relation = this.render() %}
        {% for column in columns if config.persist_column_docs() %}
            comment on column {{ relation }}."{{ column.name }}" is '{{ column.description | replace("'", "''") }}';
        {% endfor %}
        commit;
    {% endcall %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}


{% macro fail_unless_columns_are(columns) -%}
    create temp table contract_{{ this.identifier }} as
    select error('the contract is broken: ' || name || ' is only in the SQL or only in the YAML')
    from (
        select column_name || ' ' || column_type as name from (describe {{ this }})
        union all
        select unnest([{% for it in columns %}'{{ it.name }} ' || typeof(null::{{ it.data_type }}), {% endfor %}])
    )
    group by name
    having count(*) = 1
{%- endmacro %}
