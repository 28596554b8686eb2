models:
  - name: refused_inputs
    description: >-
      One row per refusal. Nothing of a refused input is in any figure. Filter on `is_open` for those that still need
      mending.
    data_tests:
      - grain:
          arguments:
            columns: [event_id]
            required: [cause]
    columns:
      - {name: event_id, data_type: string, description: "{{ doc('event_id') }}"}
      - name: kind
        data_type: string
        description: "What the folder holds: `run` or `gold`."
      - name: name
        data_type: string
        description: The name that the input has, or would have had.
      - name: run_name
        data_type: string
        description: The same for a run; else null.
      - {name: folder, data_type: string, description: "{{ doc('folder') }}"}
      - {name: file, data_type: string, description: "{{ doc('file') }}"}
      - {name: line, data_type: bigint, description: "{{ doc('line') }}"}
      - name: cause
        data_type: string
        description: What is wrong.
      - name: message
        data_type: string
        description: Folder, file, line and cause in one text.
      - name: outcome
        data_type: string
        description: "`open`, `mended`, `removed` (from the disk), or `refused_again` (see the folder's next row)."
      - name: is_open
        data_type: boolean
        description: Whether the input is still refused.
      - name: commit_number
        data_type: bigint
        description: The log commit that recorded the refusal.
      - name: recorded_at
        data_type: string
        description: When, in UTC.
