"""The user's cache, for what is slow to make and safe to lose."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_root() -> Path:
    """It may not exist, and may not be writable."""
    return Path(os.environ.get("CRUCIBLE_CACHE") or user_cache_path("crucible-eval", appauthor=False)).resolve()
