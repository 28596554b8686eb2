from ingest.intake import ingest_paths, stamps_under
from tests.support.bundles import Bundle, write_files


def test_each_input_has_a_stamp_that_changes_with_it_alone(project):
    run = Bundle().write(project.runs / "a")
    write_files(run / "transcripts", {"s.jsonl": [{"role": "user", "content": "go"}]})
    before = stamps_under([project.runs])
    write_files(run / "transcripts", {"s.jsonl": [{"role": "user", "content": "go on"}]})
    after = stamps_under([project.runs])
    assert {key: before[key] == after[key] for key in after} == {
        f"run {run}": True,
        f"file {run}/transcripts/s.jsonl": False,
    }


def test_a_skipped_input_is_left_for_later(project):
    first, _ = Bundle().write(project.runs / "a"), Bundle(replicate=2).write(project.runs / "b")
    report = ingest_paths(project.log, [project.runs], skip={f"run {first}"})
    assert [taken.name for taken in report.inputs] == ["b"]
    assert {taken.name: taken.outcome for taken in project.ingest().inputs} == {"a": "new", "b": "unchanged"}
