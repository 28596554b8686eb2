name: crucible_eval
version: "1.0.0"
profile: crucible_eval
require-dbt-version: [">=1.11.0", "<1.12.0"]

flags:
  send_anonymous_usage_stats: false

vars:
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
        relation: true
        columns: true

data_tests:
  crucible_eval:
    +severity: error
    hard_gates:
      +tags: [hard_gate]
