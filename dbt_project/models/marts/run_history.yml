models:
  - name: run_history
    description: One row per version of a run's folder, current or not. Copies of a current run share one row.
    data_tests:
      - grain:
          arguments:
            columns: [version_id]
            required: [run_id, status]
    columns:
      - {name: run_id, data_type: string, description: "{{ doc('run_id') }}"}
      - {name: run_name, data_type: string, description: "{{ doc('run_name') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: version_id, data_type: string, description: "{{ doc('version_id') }}"}
      - name: version_number
        data_type: bigint
        description: The folder's version, from 1.
      - {name: folder, data_type: string, description: "{{ doc('folder') }}"}
      - name: status
        data_type: string
        description: As in run_metrics for a current version; else `superseded` or `withdrawn`.
      - name: verdict
        data_type: string
        description: The status that this version would have against today's gold, if it were current.
      - name: was_rejected
        data_type: boolean
        description: Whether it fails a hard gate, against today's gold or against gold of its own time.
      - name: failed_gates
        data_type: string
        description: Those gates, joined by commas; null if none.
      - name: rejecting_earlier_gold
        data_type: string
        description: The earlier gold versions against which it was rejected; null if none.
      - name: withdrawal_reason
        data_type: string
        description: Why it was withdrawn; null if it is not.
      - name: copy_count
        data_type: bigint
        description: How many other folders hold the same run.
      - name: from_commit
        data_type: bigint
        description: The log commit that brought this version.
      - name: until_commit
        data_type: bigint
        description: The log commit that replaced it; null for the latest.
      - name: recorded_at
        data_type: string
        description: When it entered the log, in UTC.
