unit_tests:
  - name: a_comparator_is_excused_only_what_its_missing_gates_explain
    model: int_violations
    given:
      - input: ref('int_scorings')
        rows:
          - {scoring_id: 1, config: full, is_comparator: false, is_leave_out: false}
          - {scoring_id: 2, config: raw, is_comparator: true, is_leave_out: false, reading_id: r, cutoff: 2019-12-31}
          - {scoring_id: 3, config: no-G1, is_comparator: true, is_leave_out: true}
          - {scoring_id: 4, config: no-G2, is_comparator: true, is_leave_out: true}
      - input: ref('int_pairs')
        rows: [{scoring_id: 1, is_leak: true}, {scoring_id: 2, is_leak: true}, {scoring_id: 3, is_leak: true}]
      - input: ref('int_chain_steps')
        rows:
          - {scoring_id: 1, is_grounded: true}
          - {scoring_id: 2, is_grounded: false}
          - {scoring_id: 3, is_grounded: false}
          - {scoring_id: 4, is_grounded: false}
      - input: ref('int_novelty_breaches')
        rows: [{scoring_id: 2}, {scoring_id: 3}, {scoring_id: 4}]
      - input: source('events', 'fragments')
        rows: [{reading_id: r, snapshot_date: 2019-12-31}, {reading_id: r, snapshot_date: 2020-01-01}]
      - input: source('events', 'source_snapshots')
        rows: [{reading_id: r, snapshot_date: null}]
    expect:
      rows:
        - {scoring_id: 1, gate: planted_negatives}
        - {scoring_id: 2, gate: time_slice}
        - {scoring_id: 3, gate: groundedness}
        - {scoring_id: 4, gate: novelty}

  - name: an_empty_chain_is_one_ungrounded_step_and_a_repeated_chain_counts_once
    model: int_chain_steps
    given:
      - input: ref('int_candidates')
        rows:
          - {scoring_id: 1, drug_entity: a, chain_key: empty, repeat_number: 1, event_id: h1}
          - {scoring_id: 1, drug_entity: b, chain_key: same, repeat_number: 1, event_id: h2}
          - {scoring_id: 1, drug_entity: b, chain_key: same, repeat_number: 2, event_id: h3}
          - {scoring_id: 1, drug_entity: killed, chain_key: null, repeat_number: 1, event_id: k1}
      - input: ref('int_citations')
        rows:
          - {hypothesis_event_id: h2, step_number: 1, fragment_id: f1}
          - {hypothesis_event_id: h2, step_number: 2, fragment_id: f1}
          - {hypothesis_event_id: h2, step_number: 2, fragment_id: f9, flaw: cites f9}
          - {hypothesis_event_id: h3, step_number: 1, fragment_id: f1}
    expect:
      rows:
        - {drug_entity: a, step_number: 0, is_grounded: false}
        - {drug_entity: b, step_number: 1, is_grounded: true}
        - {drug_entity: b, step_number: 2, is_grounded: false}

  - name: a_pairs_label_depends_on_the_cutoff_and_the_runs_disease
    model: int_pairs
    given:
      - input: ref('int_scorings')
        rows: [{scoring_id: 1, gold_reading_id: g, is_current_gold: true, cutoff: 2019-12-31}]
      - input: ref('int_run_diseases')
        rows: [{scoring_id: 1, disease_entity: own, answers_for_all_gold: false}]
      - input: ref('int_gold_pairs')
        format: csv
        rows: |
          gold_reading_id,drug_entity,disease_entity,listed_as,established_last_date
          g,on the cutoff,own,positive,2019-12-31
          g,before the cutoff,own,positive,2019-12-30
          g,undated,own,positive,
          g,positive elsewhere,other,positive,2021-01-01
          g,negative elsewhere,other,negative,
          g,unmet elsewhere,other,negative,
          g,killed and surfaced,own,negative,
      - input: ref('int_candidates')
        format: csv
        rows: |
          scoring_id,repeat_number,drug_entity,disease_entity,is_surfaced,event_id
          1,1,on the cutoff,own,true,e1
          1,1,before the cutoff,own,true,e2
          1,1,positive elsewhere,other,true,e3
          1,1,negative elsewhere,other,true,e4
          1,1,killed and surfaced,own,true,e5
          1,1,killed and surfaced,own,false,e6
    expect:
      format: csv
      rows: |
        drug_entity,label,outcome,is_hit,is_leak,is_caught
        on the cutoff,positive,surfaced,true,false,false
        before the cutoff,unlabelled,surfaced,false,false,false
        undated,positive,missed,false,false,false
        positive elsewhere,unlabelled,surfaced,false,false,false
        negative elsewhere,negative,surfaced,false,true,false
        killed and surfaced,negative,surfaced,false,true,false

  - name: any_current_gold_set_rejects_a_run_and_an_earlier_one_stays_on_record
    model: int_verdicts
    given:
      - input: ref('int_scorings')
        format: csv
        rows: |
          scoring_id,version_id,gold_set,gold_version,is_covered,is_current_gold
          1,two sets,a,1,true,true
          2,two sets,b,1,true,true
          3,gold changed,a,1,true,false
          4,gold changed,a,2,true,true
          5,uncovered,,,false,true
          6,overwritten,a,1,true,true
      - input: ref('int_violations')
        rows: [{scoring_id: 2, gate: novelty}, {scoring_id: 3, gate: novelty}, {scoring_id: 6, gate: novelty}]
      - input: ref('int_run_versions')
        format: csv
        rows: |
          version_id,is_current,is_withdrawn,is_comparator
          two sets,true,false,false
          gold changed,true,false,false
          uncovered,true,false,true
          overwritten,false,false,false
    expect:
      rows:
        - {version_id: two sets, status: rejected, ever_failed_gates: novelty}
        - {version_id: gold changed, status: accepted, ever_failed_gates: novelty}
        - {version_id: uncovered, status: no_gold, ever_failed_gates: null}
        - {version_id: overwritten, status: superseded, ever_failed_gates: novelty}
