"""The paths that are watched, and the warehouse that they feed."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from crucible_eval import refreshing
from crucible_eval.warehouse import Warehouse
from ingest.durable import Progress
from ingest.errors import InputError
from ingest.recorder import IntakeReport


@dataclass(frozen=True)
class Watch:
    warehouse: Warehouse
    paths: Sequence[Path]

    def ingest(self, progress: Progress) -> tuple[IntakeReport, list[InputError]]:
        return refreshing.ingest(self.warehouse, self.paths, progress=progress)
