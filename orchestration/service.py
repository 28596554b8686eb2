"""The process behind `serve`: runs Dagster's code server, daemon and UI until its parent lets go."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from crucible_eval import exit_codes
from crucible_eval.cli.output import say
from crucible_eval.dbt.compiled import compiled_project
from crucible_eval.lifeline import when_parent_ends
from crucible_eval.serving import HOST
from crucible_eval.warehouse import Warehouse
from ingest import durable
from ingest.errors import CrucibleError
from ingest.log.commits import read_commits
from orchestration.instance import RunNews, cancel_unfinished_runs, open_instance

_LOCATION = "crucible_eval"
_GRACE_SECONDS = 10
# A socket's whole path may have about 100 bytes.
_LONGEST_SOCKET_FOLDER = 70


class _Processes:
    """Dagster's own programs. They, and whatever they start, are in this process's group."""

    def __init__(self, home: Path, stopping: threading.Event) -> None:
        self._home, self._stopping, self._log = home, stopping, home / "serve.log"
        self._running: dict[str, subprocess.Popen[bytes]] = {}
        if self._log.exists():
            self._log.replace(home / "serve.previous.log")

    def start(self, name: str, *arguments: str) -> None:
        with self._log.open("ab") as log:
            self._running[name] = subprocess.Popen(
                [sys.executable, "-m", *arguments], cwd=self._home, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def wait_until(self, condition: Callable[[], bool], seconds_between: float = 0.2) -> bool:
        """False if we were told to stop first."""
        while not self._stopping.wait(seconds_between):
            for name, process in self._running.items():
                if process.poll() is not None:
                    raise CrucibleError(f"Dagster's {name} stopped with status {process.returncode}; see {self._log}")
            if condition():
                return True
        return False

    def stop(self) -> None:
        os.killpg(os.getpid(), signal.SIGINT)
        deadline = time.monotonic() + _GRACE_SECONDS
        for process in self._running.values():
            try:
                process.wait(max(deadline - time.monotonic(), 0))
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


def _serve(warehouse: Warehouse, port: int, stopping: threading.Event) -> None:
    home = Path(os.environ["DAGSTER_HOME"])
    with ExitStack() as stack:
        stack.enter_context(_sole_server(warehouse, home))
        # A damaged log or broken SQL is better told here than found in the UI.
        read_commits(warehouse.log)
        compiled_project(say)
        say("Starting Dagster")
        instance = stack.enter_context(open_instance(home))
        cancel_unfinished_runs(instance)
        stack.callback(cancel_unfinished_runs, instance)
        news, channel = RunNews(instance), stack.enter_context(_private_socket_path())
        processes = _Processes(home, stopping)
        stack.callback(processes.stop)

        code = ["--module-name", "orchestration.definitions", "--location-name", _LOCATION, "--socket", str(channel)]
        processes.start("code server", "dagster", "api", "grpc", *code, "--use-python-environment-entry-point")
        if not processes.wait_until(channel.exists):
            return
        workspace = {"load_from": [{"grpc_server": {"socket": str(channel), "location_name": _LOCATION}}]}
        (home / "workspace.yaml").write_text(json.dumps(workspace))
        # At its usual level the daemon writes several lines at every tick.
        processes.start("daemon", "dagster._daemon", "run", "--log-level", "warning")
        processes.start("web server", "dagster_webserver", "--host", HOST, "--port", str(port))
        if processes.wait_until(lambda: _is_listening(port)):
            say(f"Watching {', '.join(json.loads(os.environ['CRUCIBLE_PATHS']))}")
            say(f"Dagster is at http://{HOST}:{port} (Ctrl-C stops it)")
            say(f"The hard gates are at http://{HOST}:{port}/assets/gate_violations?view=checks")
            processes.wait_until(lambda: _tell(news), seconds_between=1)


@contextmanager
def _sole_server(warehouse: Warehouse, home: Path) -> Iterator[None]:
    with durable.explaining_full_disk(warehouse.root), ExitStack() as stack:
        home.mkdir(parents=True, exist_ok=True)
        try:
            stack.enter_context(FileLock(warehouse.root / "serve.lock", blocking=False))
        except Timeout:
            raise CrucibleError(f"another `serve` is already running on {warehouse.root}") from None
        yield


@contextmanager
def _private_socket_path() -> Iterator[Path]:
    """Whoever reaches the code server can start runs, so it gets no port."""
    is_too_long = len(os.fsencode(tempfile.gettempdir())) > _LONGEST_SOCKET_FOLDER
    with tempfile.TemporaryDirectory(dir="/tmp" if is_too_long else None) as folder:
        yield Path(folder) / "code"


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def _tell(news: RunNews) -> bool:
    for line in news.latest():
        say(line)
    return False


def _main(port: int) -> int:
    parent, stopping = os.getppid(), threading.Event()
    when_parent_ends(stopping.set)
    # Stopping interrupts the whole group. A handler, unlike ignoring the signal, is not passed on to children.
    signal.signal(signal.SIGINT, lambda *_: None)
    try:
        _serve(Warehouse.at(), port, stopping)
    except (CrucibleError, OSError) as error:
        with suppress(OSError):
            for line in f"error: {error}".split("\n"):
                say(line)
        return exit_codes.COULD_NOT_RUN
    finally:
        if os.getppid() != parent:
            # The parent would have swept up what outlived the grace.
            os.killpg(os.getpid(), signal.SIGKILL)
    return exit_codes.FINE


if __name__ == "__main__":
    sys.exit(_main(int(sys.argv[1])))
