"""The folders that ship with the package: the dbt project and the example."""

import shutil
from pathlib import Path

from ingest.errors import CrucibleError

EXAMPLE_FOLDERS = ("runs", "gold")


def bundled_folder(name: str) -> Path:
    """A wheel carries these inside the package; in a checkout they stand beside it."""
    package = Path(__file__).resolve().parent
    return (package / "bundled" if (package / "bundled").is_dir() else package.parent) / name


def write_example(target: Path) -> list[Path]:
    """Copy the example's files, and return them. Nothing is written if that would overwrite other content."""
    copies = {
        target / name / source.relative_to(bundled_folder(name)): source
        for name in EXAMPLE_FOLDERS
        for source in sorted(bundled_folder(name).rglob("*"))
        if source.is_file()
    }
    for copy, source in copies.items():
        if copy.exists() and copy.read_bytes() != source.read_bytes():
            raise CrucibleError(
                f"{copy} exists and differs from the example. Nothing was written; choose another folder."
            )
    for copy, source in copies.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        # Content only: an installed package may be read-only, and its copies should not be.
        shutil.copyfile(source, copy)
    return list(copies)
