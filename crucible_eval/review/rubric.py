"""The instructions that raters get, people and models alike."""

from dataclasses import dataclass
from pathlib import Path

from ingest.errors import CrucibleError
from ingest.hashing import sha256_of
from ingest.parsing.text import decode
from ingest.readers.grades.values import SCORE_CRITERIA

CRITERIA = {"hypothesis": (*SCORE_CRITERIA, "fp"), "kill": ("kill_correct",), "transcript": ("ve",)}
SHIPPED = Path(__file__).with_name("rubrics")


@dataclass(frozen=True)
class Rubric:
    kind: str
    text: str

    @property
    def criteria(self) -> tuple[str, ...]:
        return CRITERIA[self.kind]

    @property
    def sha256(self) -> str:
        """Of the text as UTF-8 with `\\n`, so that the editor which saved it makes no difference."""
        return sha256_of(self.text.encode())


def load_rubrics(folder: Path | None = None) -> dict[str, Rubric]:
    """By kind of item. Each file in `folder` replaces the shipped one of its name."""
    names = {kind: f"{kind}.txt" for kind in CRITERIA}
    if folder and not any((folder / name).is_file() for name in names.values()):
        raise CrucibleError(f"{folder} holds none of {', '.join(names.values())}. The shipped ones are in {SHIPPED}")
    rubrics = {}
    for kind, name in names.items():
        path = folder / name if folder and (folder / name).is_file() else SHIPPED / name
        text = decode(path.read_bytes(), str(path))
        if not text.strip():
            raise CrucibleError(f"{path}: the rubric is empty")
        rubrics[kind] = Rubric(kind, text)
    return rubrics
