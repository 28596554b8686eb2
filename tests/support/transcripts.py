"""Small transcripts in Claude Code's form, and bundles that cite chosen sources."""

import json

SEARCH = "mcp__pubmed__search_articles"


def citing(bundle, sources):
    """Makes the bundle surface one pair for each source, and nothing else."""
    bundle.hypotheses.clear()
    for number, source in enumerate(sources):
        fragment_id = f"cited-{number}"
        bundle.fragments.append(bundle.fragments[0] | {"id": fragment_id, "source_id": source})
        bundle.surface(f"drug {number}", bridge_chain=[{"step": 1, "claim": "a claim", "fragment_id": fragment_id}])
    return bundle


class Session:
    """Each reply spends 10 input and 5 output tokens."""

    def __init__(self, session_id="main", prompt="Find candidates."):
        self.session_id, self.records = session_id, []
        self._add("user", {"content": prompt})

    def _add(self, role, message, **fields):
        uuid = f"{self.session_id}-{len(self.records)}"
        message = {"role": role, "id": f"msg-{uuid}"} | message
        self.records.append({"type": role, "uuid": uuid, "sessionId": self.session_id, "message": message, **fields})
        return self

    def say(self, block):
        block = {"type": "text", "text": block} if isinstance(block, str) else block
        usage = {"input_tokens": 10, "output_tokens": 5}
        return self._add("assistant", {"content": [block], "stop_reason": "end_turn", "usage": usage})

    def use(self, result, tool=SEARCH, arguments=None, is_error=False, **fields):
        call_id = f"call-{self.session_id}-{len(self.records)}"
        self.say({"type": "tool_use", "id": call_id, "name": tool, "input": arguments or {"query": "a drug"}})
        block = {"type": "tool_result", "tool_use_id": call_id, "content": result, "is_error": is_error}
        return self._add("user", {"content": [block]}, **fields)

    def spill(self, path, **call):
        return self.use(
            f"<persisted-output>\nOutput too large (60KB). Full output saved to: {path}\n\nPreview:", **call
        )

    def fork(self, session_id):
        fork = Session(session_id)
        fork.records = [record | {"sessionId": session_id} for record in self.records]
        return fork

    def data(self):
        return "".join(json.dumps(record) + "\n" for record in self.records).encode()

    def write(self, run, name=None):
        return put(run / "transcripts" / (name or f"{self.session_id}.jsonl"), self.data())


def put(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return path
