models:
  - name: file_history
    description: >-
      One row per version of a transcript, spilled result or grade file.
    config:
      meta: {holds: listing}
    data_tests:
      - grain:
          arguments:
            columns: [file_id, version_number]
            required: [name, status, sha256]
    columns:
      - name: file_id
        data_type: string
        description: Names the file through all its versions and moves.
      - name: version_number
        data_type: bigint
        description: Counts the contents that the file has had, from 1.
      - name: kind
        data_type: string
        description: "`grades`, or `transcript` for transcripts, spilled results and Inspect logs."
      - name: name
        data_type: string
        description: The file's path below the path that was given to `refresh`.
      - name: status
        data_type: string
        description: "`current`, `superseded`, `withdrawn`, or `removed` from its run's folder."
      - name: withdrawal_reason
        data_type: string
        description: Why the file is withdrawn; else null.
      - name: run_id
        data_type: string
        description: The run that the file's folder holds now; null for a free-standing file.
      - {name: run_name, data_type: string, description: "{{ doc('run_name') }}"}
      - name: role
        data_type: string
        description: "What its name and place make it: `transcript`, `spill`, `grades` or `unknown`."
      - name: format
        data_type: string
        description: "`claude-code`, `stream-json`, `inspect`, `chat`, `spill` or `grades`; null while it holds no message."
      - {name: folder, data_type: string, description: "{{ doc('folder') }}"}
      - {name: file, data_type: string, description: "{{ doc('file') }}"}
      - {name: sha256, data_type: string, description: "{{ doc('sha256') }}"}
      - name: byte_count
        data_type: bigint
        description: The file's size.
      - name: other_record_count
        data_type: bigint
        description: Records that are no message, such as bookkeeping and types that are unknown.
      - name: unparsable_line_count
        data_type: bigint
        description: Lines that are cut short or not JSON.
      - name: first_unparsable_line
        data_type: bigint
        description: The first of them.
      - name: from_commit
        data_type: bigint
        description: The log commit that first recorded this content.
      - name: recorded_at
        data_type: string
        description: When, in UTC.
      - name: run_folder_id
        data_type: string
        description: Names the run's folder through its versions and moves.
      - name: series_id
        data_type: string
        description: Ties together the readings of a file that has only gained lines.
