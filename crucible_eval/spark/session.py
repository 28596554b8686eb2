"""The Spark session inside the dbt process. dbt-spark's `session` method picks it up."""

import re
from typing import Any

from pyspark.sql import SparkSession

from crucible_eval.spark.settings import SparkJob

_SPARK_TYPES = {"varchar": "string", "blob": "binary"}
_DEFAULTS = {
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "ERROR",
    "spark.driver.memory": "2g",
}
# Each build starts from an empty catalog, and leaves the team's metastore alone.
_FIXED = {"spark.sql.catalogImplementation": "in-memory", "spark.sql.sources.default": "parquet"}


def start(job: SparkJob) -> SparkSession:
    builder = SparkSession.builder.master(job.settings.master).appName("crucible-eval")
    conf = _DEFAULTS | job.settings.conf | _FIXED | {"spark.sql.warehouse.dir": job.tables_location}
    spark = builder.config(map=dict(conf)).getOrCreate()
    spark.sql("create database events")
    # Hadoop takes a path as a glob.
    log = re.sub(r"[\\*?\[\]{}]", r"\\\g<0>", job.log)
    for table, columns in job.columns.items():
        schema = ", ".join(f"`{name}` {_SPARK_TYPES.get(kind, kind)}" for name, kind in columns.items())
        files = f"file:{log}/{{{','.join(job.commits[table])}}}/{table}.parquet"
        path = files.replace("\\", "\\\\").replace("'", "\\'")
        options = f" options (path '{path}')" if job.commits[table] else ""
        spark.sql(f"create table events.{table} ({schema}) using parquet{options}")
    return spark


def finish(spark: SparkSession, job: SparkJob) -> None:
    """Tables that were written where only Spark can read, such as a bucket, are copied beside the warehouse."""
    if job.copy_folder:
        # As files, since reading and writing a table would lose its order. PySpark has no public way to Hadoop.
        session: Any = spark
        source, target = map(session._jvm.org.apache.hadoop.fs.Path, (job.tables_location, f"file:{job.copy_folder}"))
        source.getFileSystem(session._jsc.hadoopConfiguration()).copyToLocalFile(False, source, target, True)
    spark.stop()
