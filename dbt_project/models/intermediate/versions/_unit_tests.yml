unit_tests:
  - name: a_gold_version_survives_a_move_and_ends_when_its_folder_or_name_is_taken
    model: int_gold_versions
    given:
      - input: source('events', 'folder_versions')
        format: csv
        rows: |
          kind,commit_number,folder_id,folder,name,version_number,content_id
          gold,1,f1,here,a,1,c1
          gold,2,f1,moved,a,1,c1
          gold,3,f1,moved,a,2,c2
          gold,4,f2,other,a,3,c1
      - input: ref('stg_readings')
        rows: [{content_id: c1, reading_id: r1}, {content_id: c2, reading_id: r2}]
      - input: ref('stg_withdrawals')
        rows: []
      - input: source('events', 'gold_sets')
        rows: [{reading_id: r1}, {reading_id: r2}]
    expect:
      rows:
        - {gold_version: 1, gold_folder: moved, from_commit: 1, until_commit: 3, is_current: false}
        - {gold_version: 2, gold_folder: moved, from_commit: 3, until_commit: 4, is_current: false}
        - {gold_version: 3, gold_folder: other, from_commit: 4, until_commit: null, is_current: true}
