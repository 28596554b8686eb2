"""Running the dbt project: through dbt itself, or from the SQL that dbt compiled."""
