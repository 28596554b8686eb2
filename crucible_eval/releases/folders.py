"""Release folders: copies of what the log holds, which can be written again at any time."""

import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from crucible_eval.releases.stored import StoredRelease, read_originals, stored_releases
from crucible_eval.warehouse import Warehouse
from ingest import durable
from ingest.hashing import sha256_of_file, short_id
from ingest.log.commits import read_commits

_NAME_CHARACTERS = 60
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def releases_folder(warehouse: Warehouse) -> Path:
    return warehouse.root / "releases"


def folder_of(warehouse: Warehouse, release: StoredRelease) -> Path:
    return releases_folder(warehouse) / release.folder


def folder_name(name: str, earlier: Sequence[StoredRelease]) -> str:
    """The name itself, where every file system would take it and tell it from the others. Else a likeness of it."""
    plain = re.sub(r"[^A-Za-z0-9._-]+", "-", name)[:_NAME_CHARACTERS].strip(".-")
    is_taken = plain.lower() in {release.folder.lower() for release in earlier}
    if plain == name and not is_taken and not _RESERVED_ON_WINDOWS.fullmatch(name):
        return name
    return f"{plain.replace('.', '-') or 'release'}-{short_id(name, len(earlier))[:8]}"


def folder_damage(folder: Path, hashes: dict[str, str]) -> Iterator[str]:
    for name, sha256 in hashes.items():
        if not (folder / name).is_file():
            yield f"{folder / name}: the file is missing"
        elif sha256_of_file(folder / name) != sha256:
            yield f"{folder / name}: the file's bytes have changed since it was published"


def restore_missing_folders(warehouse: Warehouse) -> list[Path]:
    """Write each release's folder that is not there, as after a `publish` that was killed, and return them."""
    releases = stored_releases(read_commits(warehouse.log))
    is_whole = all(folder_of(warehouse, release).is_dir() for release in releases)
    if is_whole and not any(releases_folder(warehouse).glob(f"{durable.DRAFT_PREFIX}*")):
        return []
    with _lock(warehouse):
        durable.clear_drafts(releases_folder(warehouse))
        missing = [release for release in releases if not folder_of(warehouse, release).is_dir()]
        for release in missing:
            _write_whole(folder_of(warehouse, release), release)
    return [folder_of(warehouse, release) for release in missing]


def restore_files(warehouse: Warehouse, release: StoredRelease) -> list[Path]:
    """Write each file that is not as it was published, and return them. Files that someone has added stay."""
    folder, hashes = folder_of(warehouse, release), release.hashes()
    with _lock(warehouse):
        damaged = [name for name, sha256 in hashes.items() if any(folder_damage(folder, {name: sha256}))]
        for name in damaged:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            durable.replace_file(folder / name, release.read(hashes[name]))
    return [folder / name for name in damaged]


def _lock(warehouse: Warehouse) -> AbstractContextManager[None]:
    return durable.exclusive(warehouse.root / "releases.lock")


def _write_whole(folder: Path, release: StoredRelease) -> None:
    draft, hashes = folder.with_name(f"{durable.DRAFT_PREFIX}{folder.name}"), release.hashes()
    contents = read_originals(release.commits, list(hashes.values()))
    try:
        for name, sha256 in hashes.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            durable.write_synced(draft / name, contents[sha256])
        for parent in sorted({(draft / name).parent for name in hashes}):
            durable.sync(parent)
        durable.move_synced(draft, folder)
    finally:
        durable.remove(draft)
