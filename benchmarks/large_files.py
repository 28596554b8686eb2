"""One very large transcript and one very large ranking, each beside one of a fifth of the size."""

import json
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from benchmarks.measuring import cli
from benchmarks.table import Result, slower, within_memory
from crucible_eval.synthetic.design import benchmark_design
from crucible_eval.synthetic.files import gold_files, study_files
from crucible_eval.synthetic.fragments import background_lines
from crucible_eval.synthetic.names import disease_name, drug_name

_SIZE_RATIO = 5
# Linear, with a tenth for noise.
_LINEAR = 1.1 * _SIZE_RATIO
_RANKED_DISEASES = 500


def transcript_results(folder: Path) -> Iterator[Result]:
    yield _compare(folder, "a 500 MB transcript", _write_transcript, 500 * 10**6)


def ranking_results(folder: Path) -> Iterator[Result]:
    yield _compare(folder, "a ranking of 5 million rows", _write_ranking, 5 * 10**6)


def _compare(folder: Path, work: str, write: Callable[[Path, int], None], size: int) -> Result:
    measures = []
    for part in (size // _SIZE_RATIO, size):
        write(home := folder / "large", part)
        measures.append(cli(home, "refresh"))
        shutil.rmtree(home)
    return within_memory(slower(f"`refresh`, {work}", measures[1], "a fifth of it", measures[0].seconds, _LINEAR))


def _put(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _write_transcript(home: Path, byte_count: int) -> None:
    """Searches that each return ten made-up records of about 450 bytes."""
    for name, data in study_files(benchmark_design(1)):
        if name.startswith(("gold/", "runs/benchmark/disease-1/")):
            _put(home / name, data)
    path, random, number = home / "runs/benchmark/disease-1/full-r1/transcripts/session.jsonl", Random(0), 0
    _put(path, b"")
    with path.open("w") as stream:
        while stream.tell() < byte_count:
            number += 1
            call = {"type": "tool_use", "id": f"c{number}", "name": "search", "input": {"query": drug_name(number)}}
            found = b"".join(background_lines(10, random)).decode()
            result = {"type": "tool_result", "tool_use_id": call["id"], "content": found}
            usage = {"input_tokens": 900, "output_tokens": 40}
            for role, message in (
                ("assistant", {"id": f"m{number}", "content": [call], "stop_reason": "tool_use", "usage": usage}),
                ("user", {"content": [result]}),
            ):
                record = {"type": role, "uuid": f"{role}-{number}", "sessionId": "s", "message": message}
                stream.write(json.dumps(record) + "\n")


def _write_ranking(home: Path, row_count: int) -> None:
    """Every drug against every disease. With no `top_k`, every row counts as surfaced, which is the costly case."""
    for name, data in gold_files(benchmark_design(1)).items():
        _put(home / "gold" / name, data)
    _put(home / "runs/model/cell.json", b'{"synthetic": true}')
    drugs, random = list(map(drug_name, range(row_count // _RANKED_DISEASES))), Random(0)
    with (home / "runs/model/ranking.csv").open("w") as stream:
        stream.write("drug,disease,score\n")
        for disease in map(disease_name, range(_RANKED_DISEASES)):
            stream.writelines(f"{drug},{disease},{random.random():.8f}\n" for drug in drugs)
