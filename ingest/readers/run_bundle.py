"""A run's folder to events: all of them, or a refusal."""

from collections.abc import Mapping
from dataclasses import astuple
from typing import NamedTuple

from ingest.errors import InputError, quoted
from ingest.hashing import short_id
from ingest.log.blocks import Block
from ingest.log.events.base import Event
from ingest.log.events.runs import Run
from ingest.parsing.record import Record
from ingest.readers.candidates import add_hypothesis, add_kill, read_pairs
from ingest.readers.cell import Cell, CellFlags, read_cell, read_cutoff
from ingest.readers.context import ReadingContext, Source
from ingest.readers.fragments import read_fragments
from ingest.readers.provenance import SCORED_FILES, read_biocompute_object, read_provenance
from ingest.readers.ranking import RANKING_FILE, add_ranking

RUN_FILES = (*SCORED_FILES, "cell.json", "provenance.json", "run.bco.json")


class RunReading(NamedTuple):
    run_id: str
    events: list[Event]
    blocks: list[Block]


def read_run(content_id: str, sources: Mapping[str, Source], flags: CellFlags) -> RunReading:
    context = ReadingContext("run", content_id, sources)
    head, cell = (_read_ranking if RANKING_FILE in sources else _read_bundle)(context, flags)
    provenance = context.optional_document("provenance.json")
    read_provenance(context, provenance)
    read_biocompute_object(context, context.optional_document("run.bco.json"))
    provenance_cutoff = read_cutoff(provenance)
    if cell.cutoff and provenance_cutoff and cell.cutoff != provenance_cutoff:
        message = f"provenance.json says the cutoff is {provenance_cutoff}; the run's own, {cell.cutoff}, is used"
        context.remark(provenance, "cutoff_conflict", message)

    context.note_names(head, cell.disease)
    context.add(
        Run(
            **context.origin(head),
            study=cell.study,
            config=cell.config,
            replicate=cell.replicate,
            version=cell.version,
            model=cell.model or provenance.prose("model_id"),
            disease=cell.disease.name if cell.disease else None,
            disease_key=cell.disease.key if cell.disease else None,
            disease_id=cell.disease.id if cell.disease else None,
            cutoff=cell.cutoff or provenance_cutoff,
            is_declared_comparator=cell.is_declared_comparator,
            is_synthetic=cell.is_synthetic or bool(provenance.flag("synthetic_illustrative")),
        )
    )
    # Provenance stays out of the id, because it may land after the run has been scored.
    scored = {role: sources[role].sha256 for role in SCORED_FILES if role in sources}
    return RunReading(short_id(scored, astuple(cell)), context.events, context.blocks)


def _read_ranking(context: ReadingContext, flags: CellFlags) -> tuple[Record, Cell]:
    file = context.sources[RANKING_FILE].file
    for role in SCORED_FILES:
        if role != RANKING_FILE and role in context.sources:
            raise InputError(f"{role} is here too; a folder holds either a bundle or a ranking", file)
    head = Record.around("file", file, file, 1, None)
    cell = read_cell(context, head, flags)
    add_ranking(context, cell.top_k, cell.columns, cell.disease)
    return head, cell


def _read_bundle(context: ReadingContext, flags: CellFlags) -> tuple[Record, Cell]:
    for role in ("hypotheses.json", "fragments.jsonl"):
        if role not in context.sources:
            raise InputError("the file is missing; is the bundle still being written?", role)
    head = context.document("hypotheses.json", list_key="hypotheses")
    if head.key_for("hypotheses") is None:
        raise head.refuse(f"expected a list under the key `hypotheses`; the keys are {quoted(list(head))}")
    cell = read_cell(context, head, flags)
    has_kill_log = "kill-log.jsonl" in context.sources
    if not has_kill_log and not cell.may_lack_kill_log:
        raise InputError(
            f"the file is missing. A run with the config {quoted(cell.config)} needs one, even if it is empty;"
            " if no gate ran, set `config` to raw or tournament-only in cell.json",
            "kill-log.jsonl",
        )

    fragment_ids = read_fragments(context)
    hypotheses = list(head.records("hypotheses"))
    pairs = read_pairs([*hypotheses, *(context.lines("kill-log.jsonl") if has_kill_log else ())], cell.disease)
    for index, pair in enumerate(pairs):
        (add_hypothesis if index < len(hypotheses) else add_kill)(context, pair, fragment_ids)
    return head, cell
