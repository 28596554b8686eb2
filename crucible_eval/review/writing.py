"""`review`: a blinded workbook for each rater."""

import re
from collections.abc import Sequence
from pathlib import Path

from duckdb import DuckDBPyConnection

from crucible_eval.review.items import Item, record_keys
from crucible_eval.review.rubric import load_rubrics
from crucible_eval.review.selection import Sampling, Selection
from crucible_eval.review.workbook import workbook_for
from ingest import durable
from ingest.errors import CrucibleError, quoted
from ingest.parsing.names import tidy
from ingest.parsing.text import storable

DEFAULT_RATER = "rater-1"
_MAX_NAME_BYTES = 100


def write_review(
    database: DuckDBPyConnection,
    log: Path,
    study: str,
    out: Path,
    raters: Sequence[str] = (DEFAULT_RATER,),
    sampling: Sampling | None = None,
    rubric_folder: Path | None = None,
    progress: durable.Progress = durable.no_progress,
) -> tuple[dict[str, Path], list[Item]]:
    """Each rater's file, and the items. No file is overwritten, since it may hold grades."""
    sampling, paths, rubrics = sampling or Sampling(), _paths(out, raters), load_rubrics(rubric_folder)
    selection = Selection(database, log, study, sampling, progress)
    items = selection.hypotheses() + selection.kills()
    if not items:
        raise CrucibleError(f"the study {quoted(study)} has no hypothesis or kill to review")
    books = {rater: workbook_for(rater, items, rubrics, sampling.seed) for rater in paths}
    for rater, path in paths.items():
        if path.exists() and path.read_bytes() != books[rater]:
            raise CrucibleError(f"{path} exists and may hold grades. Nothing was written; choose another --out")
    durable.make_folder(out)
    record_keys(log, study, sampling.seed, items, progress)
    for rater, path in paths.items():
        durable.replace_file(path, books[rater])
    return paths, items


def _paths(out: Path, raters: Sequence[str]) -> dict[str, Path]:
    if out.exists() and not out.is_dir():
        raise CrucibleError(f"{out} is a file; --out takes a folder")
    paths: dict[str, Path] = {}
    for written in raters:
        rater = tidy(storable(written))
        stem = re.sub(r"[^\w-]+", "-", rater).strip("-")
        if not stem or len(rater.encode()) > _MAX_NAME_BYTES:
            raise CrucibleError(f"{quoted(written)} cannot name a rater; give a short name with a letter or digit")
        path = out / f"review-{stem}.xlsx"
        for other in (name for name, taken in paths.items() if taken.name.casefold() == path.name.casefold()):
            raise CrucibleError(f"the raters {quoted(other)} and {quoted(rater)} would share a file; rename one")
        paths[rater] = path
    return paths
