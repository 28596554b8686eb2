"""Files as they are really saved read as the clean ones do; what cannot be read says where and why."""

import json
import os
import re
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest import limits
from ingest.errors import InputError
from ingest.parsing.dates import parse_period
from ingest.readers.cell import CellFlags
from ingest.readers.context import Source
from ingest.readers.gold_set import read_gold
from ingest.readers.run_bundle import read_run
from tests.support.bundles import Bundle, Gold
from tests.support.paths import EXAMPLE_GOLD, EXAMPLE_RUN

RUN = {name: (EXAMPLE_RUN / name).read_text() for name in ("hypotheses.json", "fragments.jsonl", "kill-log.jsonl")}
GOLD = {name: (EXAMPLE_GOLD / f"{name}.json").read_text() for name in ("known-repurposings", "planted-negatives")}
ORIGIN = ("sha256", "line", "pointer", "byte_count")


def sources(texts):
    return {
        role: Source.of(role if "." in role else f"{role}.json", text if isinstance(text, bytes) else text.encode())
        for role, text in texts.items()
    }


def content(run=RUN, gold=GOLD):
    """What was read, without where it stood."""
    events = read_run("run", sources(run), CellFlags()).events + read_gold("gold", sources(gold)).events
    return [{k: v for k, v in msgspec.structs.asdict(event).items() if k not in ORIGIN} for event in events]


def dates(spelling):
    return lambda text: re.sub(r'"(\d{4}-\d\d-\d\d)"', lambda it: f'"{parse_period(it[1]).first:{spelling}}"', text)


SAVED = {
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "no last line end": str.rstrip,
    "a code fence": lambda text: f"```json\n{text}```\n",
    "comments": lambda text: f"// written by hand\n{text}",
    "trailing commas": lambda text: re.sub(r'"\n(\s*)}', r'",\n\1}', text),
    "dates with a time": dates("%Y-%m-%dT23:30:00-08:00"),
    "dates with slashes": dates("%Y/%m/%d"),
    "dates in words": dates("%B %d, %Y"),
    "dates as Oracle writes them": dates("%d-%b-%Y"),
    "dates without separators": dates("%Y%m%d"),
    "keys in another style": lambda text: text.replace('"fragment_id": "frag-01', '"fragmentId": "frag-01'),
    "other arrows": lambda text: text.replace(" -> ", "⟶"),
    "gates in words": lambda text: re.sub(r'gate": "G(\d)', r'gate": "gate \1', text),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_saved_otherwise_reads_as_the_clean_one(name):
    run, gold = ({role: SAVED[name](text) for role, text in texts.items()} for texts in (RUN, GOLD))
    assert run != RUN
    assert content(run, gold) == content()


@pytest.mark.parametrize("write", [json.dumps, lambda rows: "\n".join(json.dumps(row, indent=2) for row in rows)])
def test_json_lines_as_an_array_or_pretty_printed(write):
    rows = [json.loads(line) for line in RUN["fragments.jsonl"].splitlines()]
    assert content(RUN | {"fragments.jsonl": write(rows)}) == content()


def on_line(number, old, new):
    def change(text):
        lines = text.split("\n")
        assert old in lines[number - 1]
        lines[number - 1] = lines[number - 1].replace(old, new)
        return "\n".join(lines)

    return change


FAULTS = {
    "cut short": ("kill-log.jsonl", lambda text: text[:-25], 5, "still being written"),
    "cut short in the middle": ("kill-log.jsonl", on_line(2, '"}}', ""), 2, "cut short"),
    "empty": ("hypotheses.json", lambda _: "", 1, "empty"),
    "zeros after a crash": ("fragments.jsonl", lambda text: text + "\0" * 40, 12, "zero bytes"),
    "damaged UTF-8": ("fragments.jsonl", lambda text: (text + '{"id": "é').encode() + b"\xff", 12, "UTF-8"),
    "day or month first": ("fragments.jsonl", on_line(2, "2018-02-12", "12/02/2018"), 2, "day-first or month-first"),
    "no such day": ("fragments.jsonl", on_line(2, "2018-02-12", "2018-02-30"), 2, "not in the calendar"),
    "a two-digit year": ("fragments.jsonl", on_line(2, "2018-02-12", "28/02/18"), 2, "four-digit year"),
    "a key twice": ("kill-log.jsonl", on_line(1, '"gate"', '"gate": "G4", "gate"'), 1, "given twice"),
    "an id twice": ("fragments.jsonl", on_line(2, "frag-02", "frag-01"), 2, "on line 1"),
    "no id": ("fragments.jsonl", on_line(2, '"id"', '"note"'), 2, "no `id`"),
    "no gate": ("kill-log.jsonl", on_line(2, '"G2"', "null"), 2, "no `gate`"),
    "a gate of another type": ("kill-log.jsonl", on_line(2, '"G2"', "{}"), 2, "should be text"),
    "two arrows": ("kill-log.jsonl", on_line(1, " -> ", " -> tau -> "), 1, "more than one arrow"),
    "not an object": ("kill-log.jsonl", lambda text: text + "7\n", 6, "expected an object"),
    "no subject": ("hypotheses.json", on_line(13, '"subject"', '"thing"'), 10, "no drug is named"),
    "nested too deeply": ("kill-log.jsonl", lambda text: text + "[" * 100_000, 6, "nested more than"),
    "a line too long": ("kill-log.jsonl", lambda text: text + " " * (limits.MAX_LINE_CHARACTERS + 1), 6, "longer than"),
    "a name too long": ("kill-log.jsonl", on_line(1, "donepezil", "x" * 5000), 1, "longer than"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_refused_with_its_file_line_and_cause(name):
    file, change, line, cause = FAULTS[name]
    with pytest.raises(InputError) as refusal:
        content(RUN | {file: change(RUN[file])})
    assert (refusal.value.file, refusal.value.line) == (file, line)
    assert cause in refusal.value.cause


def test_folders_that_cannot_be_read_stop_no_other(project):
    Gold().write(project.gold)
    for name in ("good", "huge", "incomplete", "a pipe", "twice"):
        Bundle(replicate=name).write(project.runs / name)
    os.truncate(project.runs / "huge" / "fragments.jsonl", limits.MAX_FILE_BYTES + 1)
    for name in ("incomplete", "a pipe"):
        (project.runs / name / "fragments.jsonl").unlink()
    os.mkfifo(project.runs / "a pipe" / "fragments.jsonl")
    (project.runs / "twice" / "kill_log.jsonl").write_text("")
    (project.runs / "loop").symlink_to(project.runs)
    assert {taken.name: taken.error and taken.error.cause[:24] for taken in project.ingest().inputs} == {
        "gold": None,
        "good": None,
        "huge": "the file is larger than ",
        "incomplete": "the file is missing; is ",
        "a pipe": "not a regular file",
        "twice": "kill-log.jsonl is here t",
    }


def slots(value):
    """Each (container, key) in a parsed document."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6) | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["name", "id", "x"]), inner),
    max_leaves=3,
)
EVERY_FILE = {path.name: path.read_text() for path in sorted(EXAMPLE_RUN.glob("*.json*"))} | GOLD


@settings(max_examples=400)
@given(st.sampled_from(sorted(EVERY_FILE)), st.data())
def test_any_value_in_any_place_is_read_or_refused_and_can_be_stored(role, data):
    is_lines = role.endswith("l")
    document = json.loads("[" + ",".join(EVERY_FILE[role].splitlines()) + "]" if is_lines else EVERY_FILE[role])
    places = list(slots(document))
    container, key = places[data.draw(st.integers(0, len(places) - 1))]
    container[key] = data.draw(values)
    files = EVERY_FILE | {role: "\n".join(map(json.dumps, document)) if is_lines else json.dumps(document)}
    with suppress(InputError):
        events = content({k: v for k, v in files.items() if k not in GOLD}, {k: files[k] for k in GOLD})
        assert msgspec.json.encode(events)
