"""A real `serve`, on a free port of the loopback address."""

import json
import os
import re
import signal
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress

import psutil

_PATIENCE_SECONDS = 600
_TICKS = """{ sensorOrError(sensorSelector: {
    repositoryLocationName: "crucible_eval", repositoryName: "__repository__", sensorName: "inputs_landed"
}) { ... on Sensor { sensorState { ticks(limit: 100) { skipReason } } } } }"""
_GATES = """{ assetNodeOrError(assetKey: {path: ["gate_violations"]}) { ... on AssetNode { assetChecksOrError {
    ... on AssetChecks { checks { name executionForLatestMaterialization {
        status evaluation { metadataEntries { label ... on TextMetadataEntry { text } } }
} } } } } } }"""


def wait_for(condition, seconds_between=0.3):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(seconds_between)
    return found


def still_running(processes):
    running = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            running += [process] if process.is_running() and process.status() != psutil.STATUS_ZOMBIE else []
    return running


class Server:
    def __init__(self, process, output):
        self.process, self._output = process, output
        self.port = int(self.wait_for_words(r"Dagster is at http://127\.0\.0\.1:(\d+)")[1])

    @property
    def said(self):
        return self._output.read_text()

    def wait_for_words(self, pattern):
        def search():
            assert self.process.poll() is None, self.said
            return re.search(pattern, self.said)

        return wait_for(search)

    def ask(self, query):
        """What the UI would be told."""
        body, headers = json.dumps({"query": query}).encode(), {"Content-Type": "application/json"}
        request = urllib.request.Request(f"http://127.0.0.1:{self.port}/graphql", body, headers)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            (answer,) = json.load(response)["data"].values()
        return answer

    def skip_reasons(self):
        """The latest first."""
        return [tick["skipReason"] for tick in self.ask(_TICKS)["sensorState"]["ticks"] if tick["skipReason"]]

    def run_statuses(self):
        runs = self.ask("{ runsOrError { ... on Runs { results { status } } } }")["results"]
        return [run["status"] for run in reversed(runs)]

    def red_gates(self):
        """Each failing check of `gate_violations`, with the runs that it names."""
        checks = self.ask(_GATES)["assetChecksOrError"]["checks"]
        return {
            check["name"]: next(it["text"] for it in last["evaluation"]["metadataEntries"] if it["label"] == "runs")
            for check in checks
            if (last := check["executionForLatestMaterialization"])["status"] != "SUCCEEDED"
        }

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def interrupt(self):
        """As Ctrl-C does. Returns the exit code."""
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.wait(_PATIENCE_SECONDS)


@contextmanager
def serving(project, settle_seconds):
    output = project.root / "said.txt"
    command = [sys.executable, "-m", "crucible_eval", "serve", "--port", "0", "--settle", str(settle_seconds)]
    with (
        output.open("wb") as file,
        subprocess.Popen(command, cwd=project.root, stdout=file, stderr=file, start_new_session=True) as process,
    ):
        try:
            yield Server(process, output)
        finally:
            process.terminate()
    assert "Traceback" not in output.read_text()
