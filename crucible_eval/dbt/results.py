"""What the dbt process is asked, and what it reports back."""

from collections.abc import Sequence

from msgspec import Struct

from crucible_eval.spark.settings import SparkJob

HARD_GATE_TAG = "hard_gate"


class Node(Struct, frozen=True):
    """A model or test that dbt ran or compiled. `status` is dbt's own: success, pass, fail, error or skipped."""

    unique_id: str
    name: str
    resource_type: str
    status: str
    failure_count: int
    message: str
    tags: list[str]
    parents: list[str]
    schema: str
    materialized: str
    sql: str

    @property
    def is_ok(self) -> bool:
        return self.status in ("success", "pass", "warn")

    @property
    def is_hard_gate(self) -> bool:
        return HARD_GATE_TAG in self.tags

    @property
    def gate(self) -> str:
        """A hard-gate test's name in `gate_violations.gate`."""
        return self.name.removeprefix(f"{HARD_GATE_TAG}_")


class Request(Struct, frozen=True):
    commands: Sequence[Sequence[str]]
    options: list[str]
    outcome_file: str
    spark: SparkJob | None


class Outcome(Struct, frozen=True):
    nodes: list[Node]
    error: str | None = None
