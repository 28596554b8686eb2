models:
  - name: release_blockers
    description: One row per study, run version and reason for which `publish` refuses that study.
    data_tests:
      - grain:
          arguments:
            columns: [version_id, study, reason]
            required: [study, message]
    columns:
      - name: study
        data_type: string
        description: The study that is blocked. An overwritten rejection blocks every study that its folder has been in.
      - {name: run_id, data_type: string, description: "{{ doc('run_id') }}"}
      - {name: run_name, data_type: string, description: "{{ doc('run_name') }}"}
      - {name: version_id, data_type: string, description: "{{ doc('version_id') }}"}
      - name: version_number
        data_type: bigint
        description: The folder's version, from 1.
      - {name: folder, data_type: string, description: "{{ doc('folder') }}"}
      - name: reason
        data_type: string
        description: "`hard_gate`, `no_gold`, `hash_mismatch` or `overwritten_rejection`."
      - name: message
        data_type: string
        description: What is wrong.
