"""Score runs of a hypothesis generator. Only what this module exports is public."""

from crucible_eval.connection import Connection, connect
from crucible_eval.refreshing import RefreshReport, refresh
from crucible_eval.scoring import Score, score
from ingest.errors import CrucibleError, InputError, LogError

__all__ = [
    "Connection",
    "CrucibleError",
    "InputError",
    "LogError",
    "RefreshReport",
    "Score",
    "connect",
    "refresh",
    "score",
]
