models:
  - name: gold_history
    description: One row per version of a gold set, current or not.
    data_tests:
      - grain:
          arguments:
            columns: [gold_set, gold_version]
            required: [status]
    columns:
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - {name: gold_version, data_type: bigint, description: "{{ doc('gold_version') }}"}
      - {name: folder, data_type: string, description: "{{ doc('folder') }}"}
      - name: content_id
        data_type: string
        description: A hash of the set's files.
      - name: status
        data_type: string
        description: >-
          `current`, `superseded`, `withdrawn`, or `copy` (the files of another current set, used only by runs that name
          it).
      - name: is_synthetic
        data_type: boolean
        description: Whether set.json marks the set as made up.
      - name: positive_count
        data_type: bigint
        description: Distinct known repurposings, other than those listed as already known.
      - name: negative_count
        data_type: bigint
        description: Distinct planted negatives.
      - name: diseases
        data_type: string
        description: The diseases that it covers, joined by commas.
      - name: withdrawal_reason
        data_type: string
        description: Why it was withdrawn; null if it is not.
      - name: from_commit
        data_type: bigint
        description: The log commit that brought this version.
      - name: until_commit
        data_type: bigint
        description: The log commit that replaced it; null for the latest.
