models:
  - name: transcript_usage
    description: >-
      One row per current run with transcripts, or free-standing Inspect log. Lines that a resume, fork or copy
      repeats count once.
    data_tests:
      - grain:
          arguments:
            columns: [run_name, run_id, log_id]
            required: [assistant_messages, tool_calls]
    columns:
      - name: run_name
        data_type: string
        description: The run's name, or the name of a free-standing log's file.
      - name: run_id
        data_type: string
        description: The run's id; null for a free-standing log.
      - name: log_id
        data_type: string
        description: A free-standing log's `eval_id`.
      - name: study
        data_type: string
        description: The study; null if a log's samples differ in it.
      - name: config
        data_type: string
        description: The config; null if a log's samples differ in it.
      - {name: model, data_type: string, description: "{{ doc('model') }}"}
      - {name: is_synthetic, data_type: boolean, description: "{{ doc('is_synthetic') }}"}
      - name: transcript_count
        data_type: bigint
        description: Conversations, or samples of a log.
      - name: failed_transcript_count
        data_type: bigint
        description: Of those, the ones that ended in an error.
      - {name: messages, data_type: bigint, description: "{{ doc('transcript_messages') }}"}
      - {name: assistant_messages, data_type: bigint, description: "{{ doc('transcript_assistant_messages') }}"}
      - {name: subagent_messages, data_type: bigint, description: "{{ doc('transcript_subagent_messages') }}"}
      - {name: human_prompts, data_type: bigint, description: "{{ doc('transcript_human_prompts') }}"}
      - {name: tool_calls, data_type: bigint, description: "{{ doc('transcript_tool_calls') }}"}
      - {name: malformed_tool_calls, data_type: bigint, description: "{{ doc('transcript_malformed_tool_calls') }}"}
      - {name: tool_results, data_type: bigint, description: "{{ doc('transcript_tool_results') }}"}
      - {name: tool_errors, data_type: bigint, description: "{{ doc('transcript_tool_errors') }}"}
      - {name: spilled_results, data_type: bigint, description: "{{ doc('transcript_spilled_results') }}"}
      - {name: compactions, data_type: bigint, description: "{{ doc('transcript_compactions') }}"}
      - {name: api_errors, data_type: bigint, description: "{{ doc('transcript_api_errors') }}"}
      - {name: input_tokens, data_type: bigint, description: "{{ doc('transcript_input_tokens') }}"}
      - {name: cache_read_tokens, data_type: bigint, description: "{{ doc('transcript_cache_read_tokens') }}"}
      - {name: cache_write_tokens, data_type: bigint, description: "{{ doc('transcript_cache_write_tokens') }}"}
      - {name: output_tokens, data_type: bigint, description: "{{ doc('transcript_output_tokens') }}"}
      - {name: total_tokens, data_type: bigint, description: "{{ doc('transcript_total_tokens') }}"}
      - {name: judge_input_tokens, data_type: bigint, description: "{{ doc('transcript_judge_input_tokens') }}"}
      - {name: judge_output_tokens, data_type: bigint, description: "{{ doc('transcript_judge_output_tokens') }}"}
      - {name: reported_input_tokens, data_type: bigint, description: "{{ doc('transcript_reported_input_tokens') }}"}
      - {name: reported_output_tokens, data_type: bigint, description: "{{ doc('transcript_reported_output_tokens') }}"}
      - {name: is_lower_bound, data_type: boolean, description: "{{ doc('transcript_is_lower_bound') }}"}
