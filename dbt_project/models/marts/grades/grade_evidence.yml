models:
  - name: grade_evidence
    description: >-
      One row per figure that rests on grades and input row behind it. For one cell, gold set, metric and criterion,
      sum(numerator) / sum(denominator) is the rate.
    data_tests:
      - grain:
          arguments:
            columns: [cell_id, gold_set, run_id, metric, role, item_id, criterion, rater, gate]
            required: [item_id, event_id, file, sha256, folder]
    columns:
      - {name: cell_id, data_type: string, description: "{{ doc('cell_id') }}"}
      - {name: run_id, data_type: string, description: "{{ doc('run_id') }}"}
      - {name: run_name, data_type: string, description: "{{ doc('run_name') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - name: metric
        data_type: string
        description: >-
          `ve_rate`, `fp_rate` or `grade_rates.rate`; or `grade` and `kill_grade`, which list the grades that count.
      - name: role
        data_type: string
        description: >-
          An item's verdict (`yes`, `no`, `tie`, `ungraded`), or `grade`, `control_grade` or `gold_label`.
      - name: numerator
        data_type: bigint
        description: What the row adds to the numerator.
      - name: denominator
        data_type: bigint
        description: What the row adds to the denominator. A row that adds to neither is context.
      - {name: kind, data_type: string, description: "{{ doc('graded_kind') }}"}
      - {name: criterion, data_type: string, description: "{{ doc('criterion') }}"}
      - name: item_id
        data_type: string
        description: The event of the hypothesis or kill, or the transcript's id.
      - name: item
        data_type: string
        description: The pair, or the transcript's name.
      - {name: drug, data_type: string, description: "{{ doc('drug') }}"}
      - name: disease
        data_type: string
        description: The pair's disease, as gold spells it where gold knows it.
      - {name: match_rule, data_type: string, description: "{{ doc('match_rule') }}"}
      - name: gate
        data_type: string
        description: For `kill_grade`, the row of kill_audit that the grade counts in.
      - name: rater
        data_type: string
        description: Who gave the grade. For a model, its name.
      - {name: rater_kind, data_type: string, description: "{{ doc('rater_kind') }}"}
      - name: rubric_sha256
        data_type: string
        description: The hash of the rubric by which a model graded.
      - name: detail
        data_type: string
        description: The grade, or who decided the verdict.
      - {name: folder, data_type: string, description: "{{ doc('folder') }}"}
      - {name: event_id, data_type: string, description: "{{ doc('event_id') }}"}
      - {name: file, data_type: string, description: "{{ doc('file') }}"}
      - {name: sha256, data_type: string, description: "{{ doc('sha256') }}"}
      - {name: line, data_type: bigint, description: "{{ doc('line') }}"}
      - {name: pointer, data_type: string, description: "{{ doc('pointer') }}"}
