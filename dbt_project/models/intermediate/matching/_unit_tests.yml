unit_tests:
  - name: the_first_rule_that_points_at_one_entity_decides
    model: int_gold_matches
    given:
      - input: ref('int_trials')
        rows: [{reading_id: r, gold_reading_id: g}]
      - input: ref('int_alias_concepts')
        rows: []
      - input: ref('int_gold_lexicon')
        format: csv
        rows: |
          gold_reading_id,kind,entity,entity_name,lookup,term_rank,is_shortened,rule_number
          g,drug,alpha,alpha,alpha,0,false,1
          g,drug,beta,beta,beta,0,false,1
          g,drug,beta,beta,ID:2,0,false,1
      # 1 is alpha under beta's id; 2 has only that id; 3 has an id that the bundle gives to both; 4 is a salt.
      - input: ref('int_mention_aliases')
        format: csv
        rows: |
          mention_id,reading_id,kind,term,rule_number,steps,dropped_length,is_own,is_used
          1,r,drug,alpha,1,0,0,true,true
          1,r,drug,ID:2,2,1,0,false,true
          2,r,drug,ID:2,2,1,0,false,true
          3,r,drug,alpha,2,3,0,false,true
          3,r,drug,beta,2,3,0,false,true
          4,r,drug,alpha,4,2,7,true,false
          5,r,disease,alpha,1,0,0,true,true
    expect:
      rows:
        - {mention_id: 1, entity: alpha, rule_number: 1, rivals: null}
        - {mention_id: 2, entity: beta, rule_number: 2, rivals: null}
        - {mention_id: 3, entity: null, rule_number: null, rivals: alpha or beta}
        - {mention_id: 4, entity: alpha, rule_number: 4, rivals: null}

  - name: a_direct_claim_is_a_supporting_fragment_up_to_the_cutoff_in_either_direction
    model: int_direct_claims
    given:
      - input: source('events', 'runs')
        rows: [{reading_id: r, cutoff: 2019-12-31, disease_key: own}]
      - input: source('events', 'fragments')
        format: csv
        rows: |
          reading_id,fragment_id,subject_key,predicate_key,object_key,snapshot_date,is_contradiction
          r,on the cutoff,a,treats,x,2019-12-31,false
          r,late,a,treats,x,2020-01-01,false
          r,undated,a,isindicatedfor,,,false
          r,contradicted,a,treats,x,2015-01-01,true
          r,backwards,x,treatedby,a,2015-01-01,false
          r,mechanism,a,binds,x,2015-01-01,false
    expect:
      rows:
        - {fragment_id: on the cutoff, drug_key: a, disease_key: x}
        - {fragment_id: undated, drug_key: a, disease_key: own}
        - {fragment_id: backwards, drug_key: a, disease_key: x}
