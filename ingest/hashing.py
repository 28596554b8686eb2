"""Content hashes, and the short ids that are derived from them."""

import hashlib
import json
from pathlib import Path


def sha256_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def sha256_of_file(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def short_id(*parts: object) -> str:
    """Sixteen hex digits that depend on the parts alone."""
    return sha256_of(json.dumps(parts, sort_keys=True, default=str).encode())[:16]
