"""What the dbt project's YAML says about each mart, read without starting dbt."""

from collections.abc import Iterator
from typing import Any

import msgspec

from crucible_eval.dbt.project import project_folder
from ingest.errors import CrucibleError

# It reads the releases, so no release holds it.
RELEASES_MART = "releases"
_NUMBER_TYPES = ("bigint", "int", "integer", "smallint", "double", "float", "real", "decimal", "numeric")
_VERDICT_COLUMNS = ("status", "verdict")
_LISTING_KEYS = ("event_id", "version_id", "gold_version", "line")


class Mart(msgspec.Struct, frozen=True):
    """`holds` is `figures`, whose values are published one by one, or `listing`. `columns` gives each one's type.

    For figures that are no sums of evidence rows, `rests_on` names the metrics whose rows `explain` shows, and
    `ratios` gives a column's numerator and denominator as SQL over its own row.
    """

    name: str
    holds: str
    grain: list[str]
    columns: dict[str, str]
    rests_on: list[str] = []
    ratios: dict[str, list[str]] = {}

    @property
    def is_evidence(self) -> bool:
        return self.name.endswith("_evidence")

    @property
    def numbers(self) -> list[str]:
        return [name for name, kind in self._values() if kind.partition("(")[0] in _NUMBER_TYPES]

    @property
    def verdicts(self) -> list[str]:
        return [name for name, kind in self._values() if kind == "boolean" or name in _VERDICT_COLUMNS]

    def _values(self) -> Iterator[tuple[str, str]]:
        if self.holds == "figures":
            yield from (item for item in self.columns.items() if item[0] not in self.grain and not _is_line(item[0]))


def read_marts() -> list[Mart]:
    marts = []
    for path in sorted((project_folder() / "models" / "marts").rglob("*.yml")):
        try:
            document = msgspec.yaml.decode(path.read_bytes()) or {}
        except msgspec.DecodeError as error:
            raise CrucibleError(f"{path}: {error}") from None
        marts += [_mart(model) for model in document.get("models") or () if model["name"] != RELEASES_MART]
    return sorted(marts, key=lambda mart: mart.name)


def _mart(model: dict[str, Any]) -> Mart:
    name = model["name"]
    tests = [test["grain"] for test in model.get("data_tests") or () if isinstance(test, dict) and "grain" in test]
    if not tests:
        raise CrucibleError(f"the mart {name} needs a `grain` test in its YAML, which tells its rows apart")
    grain = tests[0].get("arguments", tests[0])["columns"]
    is_listing = name.endswith("_evidence") or any(key in _LISTING_KEYS or _is_line(key) for key in grain)
    meta = model.get("config", {}).get("meta", {})
    holds = meta.get("holds", "listing" if is_listing else "figures")
    if holds not in ("figures", "listing"):
        raise CrucibleError(f"the mart {name} has `holds: {holds}` in its YAML; write `figures` or `listing`")
    columns = {column["name"]: column["data_type"].lower() for column in model["columns"]}
    return Mart(name, holds, grain, columns, meta.get("rests_on", []), meta.get("ratios", {}))


def _is_line(column: str) -> bool:
    return column == "line" or column.endswith("_line")
