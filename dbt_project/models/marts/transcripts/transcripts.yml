models:
  - name: transcripts
    description: >-
      One row per transcript: a conversation with its subagents and continuations, or a sample of an Inspect log. The
      cell is the run's, or else comes from the log's model and metadata.
    config:
      meta: {holds: listing}
    data_tests:
      - grain:
          arguments:
            columns: [transcript_id]
            required: [transcript_name, run_name, study]
    columns:
      - name: transcript_id
        data_type: string
        description: Stays the same as the transcript grows.
      - name: transcript_name
        data_type: string
        description: Its first file's path below `transcripts/` without the suffix, then any sample and epoch or chat number.
      - name: run_id
        data_type: string
        description: The run's id; null for a free-standing log.
      - name: run_name
        data_type: string
        description: The run's name, or the name of a free-standing log's file.
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: config, data_type: string, description: "{{ doc('config') }}"}
      - {name: version, data_type: string, description: "{{ doc('version') }}"}
      - {name: model, data_type: string, description: "{{ doc('model') }}"}
      - name: disease
        data_type: string
        description: The disease, as the run or the log writes it.
      - name: disease_key
        data_type: string
        description: The same as it is compared.
      - {name: cutoff, data_type: date, description: "{{ doc('cutoff') }}"}
      - {name: is_synthetic, data_type: boolean, description: "{{ doc('is_synthetic') }}"}
      - name: format
        data_type: string
        description: "`claude-code`, `stream-json`, `inspect` or `chat`."
      - name: log_id
        data_type: string
        description: An Inspect log's `eval_id`.
      - name: sample_id
        data_type: string
        description: An Inspect sample's id, which its epochs share.
      - name: log_status
        data_type: string
        description: "An Inspect log's status: `success`, `started`, `cancelled` or `error`."
      - name: is_error
        data_type: boolean
        description: Whether the sample, or a turn of the stream, ended in an error.
      - name: file_count
        data_type: bigint
        description: Files that hold a part of it.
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
      - {name: folder, data_type: string, description: "{{ doc('folder') }}"}
      - {name: event_id, data_type: string, description: "{{ doc('event_id') }}"}
      - {name: file, data_type: string, description: "{{ doc('file') }}"}
      - {name: sha256, data_type: string, description: "{{ doc('sha256') }}"}
      - {name: line, data_type: bigint, description: "{{ doc('line') }}"}
      - {name: pointer, data_type: string, description: "{{ doc('pointer') }}"}
