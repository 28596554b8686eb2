"""Choosing a study's items: every surfaced hypothesis, and a sample of kills stratified by gate."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from duckdb import DuckDBPyConnection

from crucible_eval.lookup import listed
from crucible_eval.review.audit import Kills, draw_audit, group_kills
from crucible_eval.review.blinding import Blinder, uneven_fields
from crucible_eval.review.items import Item, Place, reading_events
from crucible_eval.rows import Row, fetch_rows
from ingest.durable import Progress
from ingest.errors import CrucibleError, quoted
from ingest.log.tables import AMONG
from ingest.parsing.keywords import config_name
from ingest.readers.grades.tokens import token_of

DEFAULT_AUDIT = 20
_RUNS = """
    select scorings.*
    from intermediate.int_cell_members as members
    inner join intermediate.int_scorings as scorings using (scoring_id)
    where members.study = ? and members.is_first
"""
_CANDIDATES = f"""
    select runs.run_id, runs.config, runs.is_comparator, candidates.*, pairs.label
    from ({_RUNS}) as runs
    inner join intermediate.int_candidates as candidates using (scoring_id)
    inner join intermediate.int_pairs as pairs using (scoring_id, drug_entity, disease_entity)
    where candidates.repeat_number = 1 and runs.run_id {AMONG}
    order by runs.run_id, candidates.event_id
"""
_TEXTS = f"""
    with steps as (
        select distinct hypothesis_event_id as event_id, step_number, claim from events.chain_links
        where trim(claim) != '' and hypothesis_event_id {AMONG}
    ),
    chains as (select event_id, list(claim order by step_number) as claims from steps group by event_id)
    select event_id, statement, experimental_test, claims
    from events.hypotheses left join chains using (event_id)
    where event_id {AMONG}
"""


@dataclass(frozen=True)
class Sampling:
    """`audit` kills are drawn, and `controls` kills of gold positives mixed in. No `configs` means all bundles."""

    audit: int = DEFAULT_AUDIT
    controls: int = 0
    seed: int = 0
    configs: Sequence[str] = ()


class Selection:
    def __init__(self, database: DuckDBPyConnection, log: Path, study: str, sampling: Sampling, say: Progress) -> None:
        self._log, self._study, self._sampling, self._say = log, study, sampling, say
        runs = fetch_rows(database, _RUNS, study)
        chosen = json.dumps([run["run_id"] for run in self._chosen(runs)])
        self._candidates = fetch_rows(database, _CANDIDATES, study, chosen)
        names = [run[column] for run in runs for column in ("run_id", "run_name", "config", "model", "version")]
        self._blinder = Blinder(names + [name.rpartition("/")[2] for name in names if name])

    def _chosen(self, runs: list[Row]) -> list[Row]:
        wanted, known = set(map(config_name, self._sampling.configs)), {run["config"] for run in runs}
        for config in sorted(wanted - known):
            raise CrucibleError(f"no run of the study has the config {quoted(config)}. It has: {listed(sorted(known))}")
        if not wanted and (rankings := {run["config"] for run in runs if run["is_ranking"]}):
            self._say(f"Rankings have no text, and are left out unless --config names them: {listed(sorted(rankings))}")
        return [run for run in runs if (run["config"] in wanted if wanted else not run["is_ranking"])]

    def hypotheses(self) -> list[Item]:
        """Runs that wrote the very same text share one item."""
        surfaced = [row for row in self._candidates if row["is_surfaced"]]
        with reading_events(self._log, "hypotheses", "chain_links") as events:
            ids = json.dumps([row["event_id"] for row in surfaced])
            texts = {row["event_id"]: row for row in fetch_rows(events, _TEXTS, ids, ids)}
        masked_before = self._blinder.masked_count
        shown = [_pair(row) | self._prose(texts.get(row["event_id"], {})) for row in surfaced]
        arms = [(row["config"], row["is_comparator"]) for row in surfaced]
        if hidden := uneven_fields(list(zip(arms, shown, strict=True))):
            self._say(f"Not every arm fills in these fields, so none shows them: {', '.join(hidden)}")
        if masked_count := self._blinder.masked_count - masked_before:
            self._say(f"Masked names of runs or models, or talk of gates or Elo, in {masked_count:,} text(s)")
        items: dict[str, Item] = {}
        for row, fields in zip(surfaced, shown, strict=True):
            item = self._item("hypothesis", {name: text for name, text in fields.items() if name not in hidden})
            items.setdefault(item.token, item).places.append(_place(row))
        return list(items.values())

    def _prose(self, text: Row) -> dict[str, str]:
        steps = [f"{number}. {self._blinder.mask(claim)}" for number, claim in enumerate(text.get("claims") or (), 1)]
        return {
            "statement": self._blinder.mask(text.get("statement")),
            "reasoning": "\n".join(steps),
            "experiment": self._blinder.mask(text.get("experimental_test")),
        }

    def kills(self, drawn_before: Mapping[str, bool] | None = None) -> list[Item]:
        """A new sample, or else the kills that earlier audits drew, with whether each was a control."""
        kills = group_kills(row for row in self._candidates if not row["is_surfaced"])
        items: dict[str, Item] = {}
        for item, rows in self._drawn_again(kills, drawn_before) if drawn_before else self._drawn(kills):
            items.setdefault(item.token, item).places.extend(map(_place, rows))
        return list(items.values())

    def _drawn(self, kills: Kills) -> Iterator[tuple[Item, list[Row]]]:
        sampling = self._sampling
        sample, controls = draw_audit(kills, sampling.audit, sampling.controls, sampling.seed)
        if 0 < len(sample) < (gate_count := len({kill.gate for kill in kills})):
            self._say(f"An overall share of correct kills needs one from each gate: use --audit {gate_count} or more")
        if len(controls) < sampling.controls:
            self._say(f"Only {len(controls):,} kill(s) of a gold positive are left to serve as controls")
        for kill in (*sample, *controls):
            # The reason that is shown is the full system's, if that made the kill.
            row = min(kills[kill], key=lambda row: (row["is_comparator"], not row["kill_reason"], row["run_id"]))
            yield replace(self._kill(row), is_control=kill in controls), kills[kill]

    def _drawn_again(self, kills: Kills, drawn: Mapping[str, bool]) -> Iterator[tuple[Item, list[Row]]]:
        for rows in kills.values():
            if known := [item for item in map(self._kill, rows) if item.token in drawn]:
                item = min(known, key=lambda item: (drawn[item.token], item.token))
                yield replace(item, is_control=drawn[item.token]), rows

    def _kill(self, row: Row) -> Item:
        return self._item("kill", _pair(row) | {"reason": self._blinder.mask(row["kill_reason"])})

    def _item(self, kind: str, shown: dict[str, str]) -> Item:
        return Item(token_of(kind, self._study, shown), kind, shown)


def _pair(row: Row) -> dict[str, str]:
    """As the run wrote them: gold's spelling would show which pairs gold knows."""
    return {"drug": row["written_drug"], "disease": row["written_disease"]}


def _place(row: Row) -> Place:
    return Place(row["run_id"], row["drug_key"], row["disease_key"])
