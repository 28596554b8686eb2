"""The same log through dbt-spark, on a local cluster with two executors, gives DuckDB's tables. `make test-spark`."""

import shutil

import pytest

import crucible_eval
from crucible_eval.dbt.marts import read_marts
from tests.support.bundles import Bundle, Gold, write_files
from tests.support.paths import ROOT
from tests.support.project import Project
from tests.support.transcripts import Session, citing, put

pytestmark = pytest.mark.spark

# For small data, generating code and planning for a large cluster take far longer than the work.
SMALL_DATA = {
    "spark.sql.shuffle.partitions": 2,
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.constraintPropagation.enabled": "false",
    "spark.sql.autoBroadcastJoinThreshold": -1,
    "spark.locality.wait": 0,
    "spark.driver.host": "127.0.0.1",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",
    "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1",
}
MARTS = [mart.name for mart in read_marts()] + ["releases"]


def write_everything(project):
    """The example, and something for each mart that the example leaves empty."""
    for folder in ("runs", "gold"):
        shutil.copytree(ROOT / folder, project.root / folder)
    Bundle(study="it's \\ odd").leak().write(project.runs / "overwritten")
    project.ingest()
    Bundle(study="it's \\ odd").leak("Avandia").surface("Sildenafill").write(project.runs / "overwritten")
    cited = citing(Bundle(study="cites"), ["PMID:1234567", "Müller et al., Über Mäuse"]).write(project.runs / "cites")
    Session().use("PMID: 1234567").use("see MÜLLER et al. über Mäuse").write(cited)
    put(project.runs / "list/ranking.csv", "drug,score\nmontelukast,3\naspirin,2\nloperamide,2\nsildenafil,1\n")
    write_files(project.runs / "list", {"cell.json": {"disease": "Alzheimer disease", "top_k": 2}})
    anchor = {"a": "montelukast", "b": "inflammation", "c": "Alzheimer disease", "discovered": "2021"}
    write_files(Gold().write(project.gold), {"swanson-anchors.json": {"entries": [anchor]}})
    put(project.runs / "broken/hypotheses.json", "{")
    project.ingest()
    assert project.cli("publish", "v1", "--study", "cites").returncode == 0


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("spark") / "a b [1] gate=G9")
    write_everything(project)
    on_duckdb = project.cli("refresh")
    shutil.copytree(project.log, project.root / "by-spark" / "log")
    options = [
        "--engine",
        "spark",
        "--spark-master",
        "local-cluster[2,1,1536]",
        "--spark-output",
        f"file://{project.root.parent}/the tables",
    ]
    options += [f"--spark-conf={key}={value}" for key, value in SMALL_DATA.items()]
    on_spark = project.cli("refresh", "--warehouse", "by-spark", *options, env={"SPARK_LOCAL_IP": "127.0.0.1"})
    assert "the database was rebuilt" in on_spark.stderr, on_spark.stderr
    return project, on_duckdb, on_spark


def test_the_gates_and_the_exit_code_are_the_same(built):
    project, on_duckdb, on_spark = built
    assert (on_spark.returncode, on_spark.stdout) == (on_duckdb.returncode, on_duckdb.stdout)
    assert "planted_negatives" in on_spark.stdout
    assert list((project.root.parent / "the tables").glob("*/main.db/run_metrics/*.parquet"))


@pytest.mark.parametrize("mart", MARTS)
def test_every_mart_is_the_same(built, mart):
    def content(warehouse):
        with crucible_eval.connect(warehouse) as connection:
            described = "select column_name, data_type, comment from duckdb_columns() where table_name = ?"
            columns = connection.execute(described, [mart]).fetchall()
            return columns, connection.execute(f"from {mart} order by all").fetchall()

    expected = content(built[0].warehouse)
    assert expected[1] and content(built[0].root / "by-spark") == expected
