"""A scripted model behind an OpenAI-style API on loopback, so that `judge` runs through a real provider."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SOUND = {"reason": "Fine.", "plausibility": 4, "novelty": 3, "testability": 5, "fp": "no", "ve": "no"}
SOUND |= {"kill_correct": "yes", "probability": 0.8}


@contextmanager
def scripted_model(script):
    """`script` takes the question, and gives an HTTP status, a reply's text, or a text and its finish reason."""
    questions = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            questions.append(question := request["messages"][-1]["content"])
            answer = script(question)
            if isinstance(answer, int):
                status, body = answer, {"error": {"message": f"scripted {answer}", "type": "scripted"}}
            else:
                text, reason = (answer, "stop") if isinstance(answer, str) else answer
                choice = {"index": 0, "finish_reason": reason, "message": {"role": "assistant", "content": text}}
                usage = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}
                status, body = 200, {"id": "1", "created": 0, "model": "m", "choices": [choice], "usage": usage}
            data = json.dumps(body).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(data)))
            self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1", questions
        finally:
            server.shutdown()
