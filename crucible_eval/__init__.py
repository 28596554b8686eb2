"""Score runs of a hypothesis generator. Only what this module exports is public."""

import importlib
from typing import TYPE_CHECKING

from ingest.errors import CrucibleError, InputError, LogError

if TYPE_CHECKING:
    from crucible_eval.connection import Connection, connect
    from crucible_eval.refreshing import RefreshReport, refresh
    from crucible_eval.scoring import Score, score
    from crucible_eval.spark.settings import SparkSettings

__all__ = [
    "Connection",
    "CrucibleError",
    "InputError",
    "LogError",
    "RefreshReport",
    "Score",
    "SparkSettings",
    "connect",
    "refresh",
    "score",
]

_MODULES = {
    **dict.fromkeys(("Connection", "connect"), "connection"),
    **dict.fromkeys(("RefreshReport", "refresh"), "refreshing"),
    **dict.fromkeys(("Score", "score"), "scoring"),
    "SparkSettings": "spark.settings",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imported on first use, so that no command pays for the code of another."""
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
