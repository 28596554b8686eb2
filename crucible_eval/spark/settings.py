"""Where Spark runs and writes."""

import msgspec


class SparkSettings(msgspec.Struct, frozen=True):
    """With an `output`, each build's tables stay in a folder of their own there. `conf` holds Spark's own settings."""

    master: str = "local[*]"
    output: str | None = None
    conf: dict[str, str] = {}


class SparkJob(msgspec.Struct, frozen=True):
    """What the dbt process needs to start Spark: each event table's columns, and the commits that hold some of it."""

    settings: SparkSettings
    tables_location: str
    log: str
    columns: dict[str, dict[str, str]]
    commits: dict[str, list[str]]
    copy_folder: str | None
