{# Each count of a transcript, and the rows of int_transcript_blocks that add one to it. #}
{% macro block_counts() -%}
    {{ return({
        'messages': "is_message_start and kind not in ('compaction', 'api_error')",
        'assistant_messages': "is_message_start and role = 'assistant'",
        'subagent_messages': "is_message_start and role = 'assistant' and is_subagent",
        'human_prompts': "is_message_start and kind = 'prompt'",
        'tool_calls': "kind = 'tool_call'",
        'malformed_tool_calls': "has_bad_arguments",
        'tool_results': "kind = 'tool_result'",
        'tool_errors': "is_error",
        'spilled_results': "spill_name is not null",
        'compactions': "kind = 'compaction'",
        'api_errors': "kind = 'api_error'",
    }) }}
{%- endmacro %}


{# Each count of tokens: whose rows of int_token_spends add to it, and what they add. #}
{% macro token_counts() -%}
    {{ return({
        'input_tokens': ('agent', 'input_tokens'),
        'cache_read_tokens': ('agent', 'cache_read_tokens'),
        'cache_write_tokens': ('agent', 'cache_write_tokens'),
        'output_tokens': ('agent', 'output_tokens'),
        'total_tokens': (
            'agent', 'input_tokens + coalesce(cache_read_tokens, 0) + coalesce(cache_write_tokens, 0) + output_tokens'
        ),
        'judge_input_tokens': ('judge', 'input_tokens'),
        'judge_output_tokens': ('judge', 'output_tokens'),
        'reported_input_tokens': ('session', 'input_tokens'),
        'reported_output_tokens': ('session', 'output_tokens'),
    }) }}
{%- endmacro %}
