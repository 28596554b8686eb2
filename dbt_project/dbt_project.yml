name: crucible_eval
version: "1.0.0"
profile: crucible_eval
require-dbt-version: [">=1.11.0", "<1.12.0"]

flags:
  send_anonymous_usage_stats: false

vars:
  # Below this place in a ranking, a pair that gold does not list is counted, but has no row of its own in the marts.
  itemised_ranking_places: 50000

  # The predicates by which a fragment asserts that a drug treats a disease (T5). Case and separators do not
  # matter, and each also stands for its forms with "is" and "was" in front.
  direct_claim_predicates:
    drug_first:
      - administered_for
      - ameliorates
      - ameliorates_condition
      - applied_to_treat
      - approved
      - approved_for
      - approved_for_treatment_of
      - approved_for_the_treatment_of
      - approved_in
      - approved_indication
      - approved_to_treat
      - approved_treatment_for
      - can_treat
      - cures
      - effective_against
      - effective_for
      - effective_in
      - fda_approved_for
      - has_indication
      - indicated
      - indicated_for
      - indicated_for_treatment_of
      - indicated_for_the_treatment_of
      - indicated_in
      - indicated_to_treat
      - indication
      - indication_for
      - licensed_for
      - may_treat
      - palliates
      - prescribed_for
      - repurposed_for
      - substance_that_treats
      - therapeutic_for
      - therapy_for
      - a_therapy_for
      - treat
      - treats
      - treats_condition
      - treats_disease
      - treats_or_applied_or_studied_to_treat
      - treatment_for
      - a_treatment_for
      - treatment_of
      - used_for
      - used_to_treat
    disease_first:
      - an_indication_for
      - has_treatment
      - indication_of
      - may_be_treated_by
      - treatable_by
      - treatable_with
      - treated_by
      - treated_with

  # The tools whose results are not retrieval, because they return what the agent or its subagents wrote. Case,
  # separators and an `mcp__server__` prefix do not matter. Any other tool retrieves.
  non_retrieval_tools:
    # These do retrieve when their command downloads something, as with curl.
    shells: [bash, bash_session, shell, run_shell_command, run_command, execute_command, terminal, powershell, python,
      run_python, execute_code, execute_python, code_execution, code_interpreter, bash_code_execution, repl]
    others: [agent, task, task_output, agent_output, send_message, skill, slash_command, tool_search, ask_user_question,
      exit_plan_mode, enter_plan_mode, todo_write, todo_read, task_create, task_update, task_get, task_list, update_plan,
      read, write, edit, multi_edit, notebook_read, notebook_edit, grep, glob, ls, bash_output, read_file,
      read_text_file, read_multiple_files, write_file, edit_file, create_file, save_file, append_file, search_files,
      list_files, list_directory, apply_patch, text_editor, str_replace_editor, str_replace_based_edit_tool, memory,
      read_graph, create_entities, add_observations, search_nodes, open_nodes, think, sequential_thinking, scratchpad,
      echo, submit, final_answer, structured_output]

models:
  crucible_eval:
    staging:
      +schema: staging
      +materialized: view
    intermediate:
      +schema: intermediate
      +materialized: table
    marts:
      +materialized: table
      +contract:
        enforced: true
      +persist_docs:
        # Spark's Parquet tables take no comments. They are added to the DuckDB copy.
        relation: "{{ (target.type == 'duckdb') | as_bool }}"
        columns: "{{ (target.type == 'duckdb') | as_bool }}"

data_tests:
  crucible_eval:
    +severity: error
    hard_gates:
      +tags: [hard_gate]
