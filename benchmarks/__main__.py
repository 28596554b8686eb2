"""Prints the table in docs/performance.md. All parts together need about 8 GB of disk."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bundles import bundle_results
from benchmarks.large_files import ranking_results, transcript_results
from benchmarks.table import HEADER, Result

_PARTS = ("bundles", "commits", "spark", "scale", "transcript", "ranking")


def _results(folder: Path, count: int, parts: set[str]) -> Iterator[Result]:
    if parts & {"bundles", "commits", "spark", "scale"}:
        yield from bundle_results(folder, count, parts)
    if "transcript" in parts:
        yield from transcript_results(folder)
    if "ranking" in parts:
        yield from ranking_results(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    parser.add_argument("--bundles", type=int, default=2000, help="a multiple of 20; `scale` takes ten times as many")
    options = parser.parse_args()
    print(HEADER)
    with tempfile.TemporaryDirectory() as folder:
        for result in _results(Path(folder), options.bundles, set(options.only)):
            print(result.line(), flush=True)


if __name__ == "__main__":
    main()
