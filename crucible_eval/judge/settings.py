"""Which model judges, and how it is called."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

DEFAULT_OUT = Path("runs/judge")


@dataclass(frozen=True)
class JudgeSettings:
    """`model` is as Inspect names it, and is the rater's name. Without `context_tokens`, Inspect's figure counts."""

    model: str
    out: Path = DEFAULT_OUT
    max_tokens: int = 2048
    context_tokens: int | None = None
    max_connections: int = 8
    max_retries: int = 6
    temperature: float | None = None
    base_url: str | None = None
    model_args: Mapping[str, Any] = field(default_factory=dict)
