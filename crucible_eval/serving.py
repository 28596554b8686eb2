"""`serve`: starts the Dagster service in a process group of its own, and leaves nothing of it running."""

import json
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from crucible_eval import exit_codes
from crucible_eval.bundled import EXAMPLE_FOLDERS
from crucible_eval.warehouse import Warehouse
from ingest.discovery import why_no_folder
from ingest.errors import CrucibleError, InputError
from ingest.processes import import_path

HOST = "127.0.0.1"
SETTLE_SECONDS = 20
_USUAL_PORT = 3000
# By name, because orchestration imports this package and not the other way round.
_SERVICE_MODULE = "orchestration.service"


def serve(warehouse: Warehouse, paths: Sequence[Path], port: int | None, settle_seconds: float) -> int:
    """Returns the exit code, once a signal has stopped the service or it has failed."""
    if os.name != "posix":
        raise CrucibleError("serve needs Linux or macOS. Here, load orchestration.definitions with `dagster dev`.")
    environment = _environment(warehouse, _watched(paths), settle_seconds)
    command = [sys.executable, "-P", "-m", _SERVICE_MODULE, str(_free_port(port))]
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, start_new_session=True) as service:
        assert service.stdin
        lifeline = service.stdin
        stops = [signal.SIGINT, signal.SIGTERM]
        if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # As it is under nohup.
            stops.append(signal.SIGHUP)
        for number in stops:
            signal.signal(number, lambda *_: lifeline.close())
        status = service.wait()
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(service.pid, signal.SIGKILL)
    if status < 0:
        raise CrucibleError(f"the Dagster service was ended by signal {-status}")
    return exit_codes.COULD_NOT_RUN if status else exit_codes.FINE


def _watched(paths: Sequence[Path]) -> list[Path]:
    for path in paths:
        if cause := why_no_folder(path):
            raise InputError(cause, folder=str(path))
    defaults = [Path(name) for name in EXAMPLE_FOLDERS]
    if not paths and not any(path.is_dir() for path in defaults):
        raise CrucibleError(
            "there is no runs/ or gold/ folder here. Give the paths to watch, or try `crucible-eval init .`"
        )
    return [path.absolute() for path in paths or defaults]


def _free_port(wanted: int | None) -> int:
    for port in (_USUAL_PORT, 0) if wanted is None else (wanted,):
        with suppress(OSError), socket.create_server((HOST, port)) as probe:
            return int(probe.getsockname()[1])
    raise CrucibleError(f"port {wanted} is in use or not allowed; choose another with --port")


def _environment(warehouse: Warehouse, paths: Sequence[Path], settle_seconds: float) -> dict[str, str]:
    # Settings meant for the user's other Dagster deployments must not steer this one.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DAGSTER_")}
    for name in ("CRUCIBLE_DBT_PROJECT", "CRUCIBLE_CACHE"):
        if environment.get(name):
            environment[name] = str(Path(environment[name]).resolve())
    return environment | {
        "CRUCIBLE_PATHS": json.dumps([str(path) for path in paths]),
        "CRUCIBLE_SETTLE_SECONDS": str(settle_seconds),
        "CRUCIBLE_WAREHOUSE": str(warehouse.root),
        "DAGSTER_DISABLE_TELEMETRY": "1",
        "DAGSTER_HOME": str(warehouse.root / "dagster"),
        "PYTHONPATH": import_path(),
    }
