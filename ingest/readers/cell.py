"""A run's cell, from `cell.json`, the flags of `refresh` and the head of `hypotheses.json`, in that order."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from ingest.errors import quoted
from ingest.log.events.runs import GoldChoice
from ingest.parsing.dates import read_period
from ingest.parsing.keywords import GATES, UNGATED_CONFIGS, config_name
from ingest.parsing.pairs import Mention, read_mention
from ingest.parsing.record import Record, fold
from ingest.readers.context import ReadingContext
from ingest.readers.ranking import RANKING_FILE, read_ranking_columns, read_top_k

CUTOFF_FIELDS = ("time_slice_cutoff", "cutoff", "cutoff_date")
_FIELDS = "study config replicate version model disease disease_id gold comparator synthetic note description"
_RANKING_FIELDS = ("top_k", "columns")
_COMPARATOR_CONFIGS = (*UNGATED_CONFIGS, *(f"no-{gate}" for gate in GATES))


class CellFlags(NamedTuple):
    """What the command line fills in where `cell.json` is silent."""

    study: str | None = None
    config: str | None = None


@dataclass(frozen=True)
class Cell:
    study: str
    config: str
    replicate: str | None
    version: str | None
    model: str | None
    disease: Mention | None
    cutoff: date | None
    gold: tuple[str, ...]
    is_declared_comparator: bool
    is_synthetic: bool
    top_k: int | None
    columns: dict[str, str]

    @property
    def may_lack_kill_log(self) -> bool:
        has_own_config = self.config not in _COMPARATOR_CONFIGS
        return self.config in UNGATED_CONFIGS or (self.is_declared_comparator and has_own_config)


def read_cutoff(record: Record) -> date | None:
    """A cutoff that names a month or year includes all of it."""
    period = read_period(record, *CUTOFF_FIELDS)
    return period.last if period else None


def read_cell(context: ReadingContext, head: Record, flags: CellFlags) -> Cell:
    record = context.optional_document("cell.json")
    is_ranking = RANKING_FILE in context.sources
    known = {fold(name) for name in (*_FIELDS.split(), *CUTOFF_FIELDS, *(_RANKING_FIELDS if is_ranking else ()))}
    for key in record:
        if fold(key) not in known:
            context.remark(record, "unknown_field", f"cell.json has the field {quoted(key)}, which has no effect")
    config = config_name(record.text("config") or flags.config or ("ranking" if is_ranking else "full"))
    comparator = record.flag("comparator")
    if comparator is False and (is_ranking or config in _COMPARATOR_CONFIGS):
        raise record.refuse(f"`comparator` is false, but the config {config} is a comparator; remove one of them")
    gold = tuple(sorted(set(record.texts("gold"))))
    for name in gold:
        context.add(GoldChoice(**context.origin(record), gold_set=name))
    cutoff, stated_cutoff = read_cutoff(record), read_cutoff(head)
    if cutoff and stated_cutoff and cutoff != stated_cutoff:
        message = f"cell.json sets the cutoff {cutoff}, which is used; hypotheses.json says {stated_cutoff}"
        context.remark(record, "cutoff_conflict", message)
    return Cell(
        study=record.text("study") or flags.study or "default",
        config=config,
        replicate=record.text("replicate"),
        version=record.text("version"),
        model=record.text("model") or head.prose("model_id", "model"),
        disease=_read_disease(record, head),
        cutoff=cutoff or stated_cutoff,
        gold=gold,
        is_declared_comparator=is_ranking or (bool(comparator) and config not in _COMPARATOR_CONFIGS),
        is_synthetic=bool(record.flag("synthetic")),
        top_k=read_top_k(record) if is_ranking else None,
        columns=read_ranking_columns(record) if is_ranking else {},
    )


def _read_disease(record: Record, head: Record) -> Mention | None:
    declared, anchor = read_mention(record, "disease"), read_mention(head, "disease_anchor", "disease")
    if declared and anchor and declared.key == anchor.key and declared.id is None:
        return anchor
    disease = declared or anchor
    return None if disease and disease.key == "multiple" else disease
