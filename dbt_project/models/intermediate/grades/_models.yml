models:
  - name: int_cell_members
    description: One row per cell and gold set that a run, or a transcript outside any run, belongs to.
    data_tests:
      - grain:
          arguments:
            columns: [owner_id, cell_id, gold_set]
            required: [cell_id, study, config, disease]

  - name: int_grade_owners
    description: One row per grade in a current file and run, or transcript outside any run, that it is about.
    data_tests:
      - grain:
          arguments:
            columns: [event_id, owner_id, wanted_drug, wanted_disease, wanted_transcript]
            required: [rater, rater_kind, criterion]

  - name: int_gradable_items
    description: "One row per cell member and thing that can be graded: a surfaced pair, a killed pair or a transcript."
    data_tests:
      - grain:
          arguments:
            columns: [member_id, item_id]
            required: [item_id, item, repeat_id]

  - name: int_grade_matches
    description: One row per grade, cell member and item that it names.
    data_tests:
      - grain:
          arguments:
            columns: [event_id, member_id, item_id]

  - name: int_grades
    description: "One row per cell member, item, criterion and rater: the grade that counts. A null value is ungraded."
    data_tests:
      - grain:
          arguments:
            columns: [member_id, item_id, criterion, rater]
            required: [scale, rater_kind]

  - name: int_graded_items
    description: One row per cell member, item and criterion that its study uses, ungraded items included.
    data_tests:
      - grain:
          arguments:
            columns: [member_id, item_id, criterion]

  - name: int_grade_findings
    description: One row per line of a grade file that counts for nothing, or not as its writer may expect.
    data_tests:
      - grain:
          arguments:
            columns: [topic, message, run_id, folder, file, sha256, line]
            required: [message]

  - name: int_alphas
    description: One row per study and criterion on which people gave more than one value.
    data_tests:
      - grain:
          arguments:
            columns: [topic_id]
            required: [alpha_nominal]
