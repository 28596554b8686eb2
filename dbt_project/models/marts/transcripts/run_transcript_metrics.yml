models:
  - name: run_transcript_metrics
    description: >-
      One row per current run with transcripts and gold set: whether retrieval tools returned the sources that it
      cites, and what it cost.
    data_tests:
      - grain:
          arguments:
            columns: [run_id, gold_set]
            required: [verified_count, unverified_count, unknown_count]
    columns:
      - {name: run_id, data_type: string, description: "{{ doc('run_id') }}"}
      - {name: run_name, data_type: string, description: "{{ doc('run_name') }}"}
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: gold_set, data_type: string, description: "{{ doc('gold_set') }}"}
      - name: surfaced_count
        data_type: bigint
        description: Distinct pairs surfaced.
      - name: verified_count
        data_type: bigint
        description: Surfaced pairs whose every cited source was returned by a retrieval tool.
      - name: unverified_count
        data_type: bigint
        description: Surfaced pairs that cite no source, or one that no retrieval tool returned.
      - name: unknown_count
        data_type: bigint
        description: Surfaced pairs with a source that may be in a missing part of the transcripts.
      - {name: tool_calls, data_type: bigint, description: "{{ doc('transcript_tool_calls') }}"}
      - {name: input_tokens, data_type: bigint, description: "{{ doc('transcript_input_tokens') }}"}
      - {name: output_tokens, data_type: bigint, description: "{{ doc('transcript_output_tokens') }}"}
      - {name: total_tokens, data_type: bigint, description: "{{ doc('transcript_total_tokens') }}"}
      - {name: is_lower_bound, data_type: boolean, description: "{{ doc('transcript_is_lower_bound') }}"}
      - name: verified_evidence_rate
        data_type: double
        description: Verified / (verified + unverified). Null if there are none of either.
      - {name: verified_evidence_rate_low, data_type: double, description: "{{ doc('interval_low') }}"}
      - {name: verified_evidence_rate_high, data_type: double, description: "{{ doc('interval_high') }}"}
      - name: tokens_per_surfaced
        data_type: double
        description: Total tokens / surfaced pairs. Null if tokens are unknown or nothing was surfaced.
      - name: tool_calls_per_surfaced
        data_type: double
        description: Tool calls / surfaced pairs. Null if nothing was surfaced.
