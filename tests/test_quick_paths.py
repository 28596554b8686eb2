"""The quicker ways through ingest must give the very events that the careful way gives."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crucible_eval.releases.stored import read_originals
from crucible_eval.synthetic.design import benchmark_design
from crucible_eval.synthetic.files import write_study
from ingest import parallel, recorder
from ingest.errors import InputError
from ingest.hashing import sha256_of
from ingest.intake import ingest_paths
from ingest.log import packs
from ingest.log.commits import read_commits
from ingest.log.tables import connect_in_memory, mount_commits
from ingest.readers import fragments
from ingest.readers.context import ReadingContext, Source
from tests.support.bundles import Bundle
from tests.support.paths import EXAMPLE_RUN

TEXTS = st.sampled_from(["Avandia", "aspirin sodium", " x ", "", "N/A", "2019-03", "03/04/2019", "refutes", 'a"b'])
SCALARS = TEXTS | st.sampled_from([None, 1, 1.0, True])
VALUES = SCALARS | st.lists(TEXTS, max_size=2) | st.dictionaries(st.sampled_from(["name", "id", "x"]), SCALARS)
KEYS = ["subject", "object", "predicate", "source_id", "source_corpus", "snapshot_date", "polarity", "note"]
KEYS += ["Subject", "subject_id", "relation", "date", "source_ids", "fragmentId"]
ROWS = st.tuples(st.sampled_from(["a", "b", "c", " a", "", 1]), st.lists(st.tuples(st.sampled_from(KEYS), VALUES)))


def outcome(read, data):
    context = ReadingContext("run", "content", {"fragments.jsonl": Source.of("fragments.jsonl", data)})
    try:
        return set(read(context)), context.events
    except InputError as error:
        return str(error)


@given(st.lists(ROWS, min_size=1, max_size=2))
def test_any_fragments_read_alike_both_ways(rows):
    lines = [", ".join(f'"{key}": {json.dumps(it)}' for key, it in [("id", name), *fields]) for name, fields in rows]
    data = "".join(f"{{{line}}}\n" for line in lines).encode()
    assert outcome(fragments.read_fragments, data) == outcome(fragments._read_carefully, data)


def test_an_ordinary_file_takes_the_quick_way():
    data = (EXAMPLE_RUN / "fragments.jsonl").read_bytes()
    assert fragments._plain_claims(data)
    assert outcome(fragments.read_fragments, data) == outcome(fragments._read_carefully, data)


@pytest.mark.parametrize("workers", ["sound", "dead"])
def test_workers_give_the_events_and_refusals_of_one_process(tmp_path, monkeypatch, workers):
    write_study(benchmark_design(3), tmp_path)
    (tmp_path / "runs/benchmark/disease-1/full-r2/kill-log.jsonl").write_text('{"candidate": "a -> b", "ga')
    answers, ask = [], parallel.Readers._ask
    monkeypatch.setattr(parallel.Readers, "_ask", lambda *it: answers.append(found := ask(*it)) or found)
    if workers == "dead":
        monkeypatch.setattr(parallel.sys, "executable", "false")

    def ingested(cores):
        monkeypatch.setattr(parallel, "core_count", lambda: cores)
        log = tmp_path / f"warehouse-{cores}" / "log"
        report = ingest_paths(log, [tmp_path / "runs"])
        with connect_in_memory() as connection:
            mount_commits(connection, read_commits(log))
            tables = ("fragments", "kills", "hypotheses", "chain_links", "readings", "input_files", "runs")
            rows = [connection.execute(f"from events.{table} order by event_id").fetchall() for table in tables]
        return [(it.name, it.run_id, str(it.error)) for it in report.inputs], rows

    assert ingested(1) == ingested(2)
    assert answers and any(answers) == (workers == "sound")


def test_packs_hold_the_rows_of_their_commits_and_mend_themselves(project, monkeypatch):
    monkeypatch.setattr(packs, "PACK_COMMITS", 3)
    for number in range(7):
        Bundle(replicate=number).write(project.runs / f"r{number}")
        project.ingest()
    commits = read_commits(project.log)

    def kills(parts):
        with connect_in_memory() as connection:
            mount_commits(connection, parts, ["kills"])
            return connection.execute("from events.kills order by event_id").fetchall()

    first, *rest = packs.packed(commits, ["kills"])
    assert len(rest) == 2 and kills([first, *rest]) == kills(commits)
    first.file_of("kills").write_bytes(rest[0].file_of("kills").read_bytes())
    assert kills(packs.packed(commits, ["kills"])) == kills(commits)
    assert [taken.outcome for taken in project.ingest().inputs] == ["unchanged"] * 7


def test_a_large_file_is_stored_in_steps_and_read_back_whole(project, monkeypatch):
    monkeypatch.setattr(recorder, "_STEP_BYTES", 1000)
    monkeypatch.setattr(recorder, "COMMIT_BYTES", 2000)
    data = (Bundle().write(project.runs / "a") / "fragments.jsonl").read_bytes()
    assert project.marts("run_metrics").column("select fragment_count from run_metrics") == [data.count(b"\n")]
    commits = read_commits(project.log)
    assert len(commits) > 2 and read_originals(commits, [sha256_of(data)]) == {sha256_of(data): data}
