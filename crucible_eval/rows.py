"""Query results as plain rows, for the paths that should not pay for importing Polars."""

from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection

if TYPE_CHECKING:
    import polars as pl

Row = dict[str, Any]


def fetch_rows(connection: DuckDBPyConnection, query: str, *parameters: object) -> list[Row]:
    result = connection.execute(query, parameters)
    columns = column_names(result)
    return [dict(zip(columns, values, strict=True)) for values in result.fetchall()]


def column_names(result: DuckDBPyConnection) -> list[str]:
    """A repeated name gets a number, since a row holds one value for each name."""
    names: list[str] = []
    for name, *_ in result.description or ():
        numbered = (f"{name}_{number}" if number else name for number in range(len(names) + 1))
        names.append(next(candidate for candidate in numbered if candidate not in names))
    return names


def as_frame(rows: list[Row]) -> "pl.DataFrame":
    import polars as pl

    return pl.DataFrame(rows, infer_schema_length=None)


def place_of(row: Row) -> str:
    """`runs/a/kill-log.jsonl:7`, from a row's folder, file and line."""
    path = "/".join(row[part] for part in ("folder", "file") if row.get(part))
    return f"{path}:{row['line']}" if row.get("line") else path


def pair_of(row: Row) -> str | None:
    return f"{row['drug']} -> {row['disease']}" if row.get("drug") else None


def describe_violation(row: Row) -> str:
    return ": ".join(part for part in (place_of(row), row["gate"], pair_of(row), row["message"]) if part)


def describe_ablation(ablation: Row) -> str:
    parts = [f"{name} {ablation[name]}" for name in ("version", "model", "cutoff") if ablation[name] is not None]
    has_gold = ablation["gold_version"] is not None
    parts.append(f"gold {ablation['gold_set']} (version {ablation['gold_version']})" if has_gold else "no gold")
    return ", ".join([*parts, "synthetic"] if ablation["is_synthetic"] else parts)
