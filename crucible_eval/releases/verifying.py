"""Checking the log's hashes and chain, the release folders, and a release's numbers."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

import duckdb

from crucible_eval import exit_codes
from crucible_eval.dbt.compiled import compiled_project
from crucible_eval.dbt.project import project_sha256
from crucible_eval.releases.comparing import changes
from crucible_eval.releases.folders import folder_damage, folder_of, releases_folder, restore_files
from crucible_eval.releases.plan import plan_of
from crucible_eval.releases.replay import fingerprint, replayed
from crucible_eval.releases.stored import RECORD_FILE, StoredRelease, clean_name, find_release, stored_releases
from crucible_eval.rows import fetch_rows
from crucible_eval.warehouse import Warehouse
from ingest.durable import Progress, no_progress
from ingest.errors import CrucibleError, quoted
from ingest.log.commits import Commit, commit_path, scan_commits, seal_path

OK, NOTE, FAILED = "ok", "note", "failed"


@dataclass(frozen=True)
class Check:
    """`check` is `log`, `folder`, `replay` or `today`. Only the outcome `failed` fails the command."""

    check: str
    outcome: str
    message: str


def exit_code_of(checks: Sequence[Check]) -> int:
    return exit_codes.FAILED if any(check.outcome == FAILED for check in checks) else exit_codes.FINE


def check_log(warehouse: Warehouse) -> list[str]:
    """A message for each thing that is wrong with the log or a release's folder."""
    return [check.message for check in verify(warehouse) if check.outcome == FAILED]


def verify(
    warehouse: Warehouse, name: str | None = None, restore: bool = False, progress: Progress = no_progress
) -> list[Check]:
    """The whole log is always checked. With a name, that release's folder and numbers; without, every folder."""
    warehouse.require_log()
    # Witnesses first: one that is written meanwhile would name a commit that the scan has not seen.
    witnesses = list(_witnesses(warehouse))
    commits, problems = scan_commits(warehouse.log)
    damage = {commit.number: list(commit.damage()) for commit in commits}
    problems += [problem for found in damage.values() for problem in found]
    problems += [f"{seal_path(commit.path)}: the file is missing" for commit in commits[:-1] if _is_unsealed(commit)]
    problems = problems or list(_lost_commits(warehouse, commits, witnesses))
    checks = [Check("log", FAILED, problem) for problem in problems] or [_sound_log(commits)]
    if commits and _is_unsealed(commits[-1]):
        message = f"{seal_path(commits[-1].path)} is not there, as after a crash; the next `refresh` writes it"
        checks.append(Check("log", NOTE, message))

    numbered = takewhile(lambda found: found[0] == found[1].number and not damage[found[0]], enumerate(commits, 1))
    sound = [commit for _, commit in numbered]
    releases = stored_releases(sound)
    if name is not None:
        if problems and all(release.name != clean_name(name) for release in releases):
            return [*checks, Check("replay", FAILED, f"the sound part of the log holds no release {quoted(name)}")]
        releases = [find_release(sound, name)]
    for release in releases:
        checks += _check_folder(warehouse, release, restore)
    if name is not None:
        progress(f"Replaying {len(releases[0].counted_commits):,} commit(s) through the release's own SQL")
        checks += [*_check_replay(releases[0]), *_check_today(releases[0], progress)]
    return checks


def _is_unsealed(commit: Commit) -> bool:
    return not seal_path(commit.path).is_file()


def _sound_log(commits: Sequence[Commit]) -> Check:
    files = sum(len(commit.manifest.files) for commit in commits)
    head = f"; the last manifest's sha256 is {commits[-1].sha256}" if commits else ""
    return Check("log", OK, f"{len(commits):,} commit(s) with {files:,} file(s) have their hashes and chain{head}")


def _witnesses(warehouse: Warehouse) -> Iterator[tuple[str, int, str | None, int]]:
    """What outside the log remembers a commit: who, its number, its hash, and how long the log must then be."""
    for path in sorted(releases_folder(warehouse).glob(f"[!.]*/{RECORD_FILE}")):
        # A record that cannot be read is reported as damage to its folder.
        with suppress(OSError, ValueError, LookupError, TypeError):
            record = json.loads(path.read_bytes())
            yield str(path), int(record["log_position"]), record["log_sha256"], int(record["log_position"]) + 1
    with suppress(CrucibleError, OSError, duckdb.Error), warehouse.reading() as connection:
        for row in fetch_rows(connection, "select log_position, log_sha256 from intermediate.build_info"):
            yield str(warehouse.database), row["log_position"], row["log_sha256"], row["log_position"]


def _lost_commits(
    warehouse: Warehouse, commits: Sequence[Commit], witnesses: Sequence[tuple[str, int, str | None, int]]
) -> Iterator[str]:
    """A log that lost its end, seals and all, is a sound chain. Only what was made from it can tell."""
    known = {str(folder_of(warehouse, release) / RECORD_FILE) for release in stored_releases(commits)}
    for witness, number, sha256, length in witnesses:
        if witness in known:
            continue
        if length > len(commits):
            lost = len(commits) + 1
            yield f"{commit_path(warehouse.log, lost)}: commit {lost} is missing; {witness} was made after it"
        elif number > 0 and commits[number - 1].sha256 != sha256:
            yield f"{commits[number - 1].path}: this is not the commit {number} that {witness} was made from"
        elif length > number and not commits[length - 1].file_of("releases"):
            yield f"{commits[length - 1].path}: this is not the commit {length} that published {witness}"


def _check_folder(warehouse: Warehouse, release: StoredRelease, restore: bool) -> Iterator[Check]:
    folder, hashes = folder_of(warehouse, release), release.hashes()
    if restore and (written := restore_files(warehouse, release)):
        yield Check("folder", NOTE, f"{folder}: {len(written):,} file(s) were written again from the log")
    if not folder.is_dir():
        yield Check("folder", NOTE, f"{folder} is not there; `crucible-eval verify --restore` writes it from the log")
        return
    damage = [Check("folder", FAILED, problem) for problem in folder_damage(folder, hashes)]
    yield from damage or [Check("folder", OK, f"{folder}: {len(hashes):,} file(s) are as they were published")]
    for path in sorted(folder.rglob("[!.]*")):
        if path.is_file() and path.relative_to(folder).as_posix() not in hashes:
            yield Check("folder", NOTE, f"{path} is no part of the release")


def _check_replay(release: StoredRelease) -> Iterator[Check]:
    record, plan, commits = release.record(), release.plan(), release.counted_commits
    if (record.log_position, record.log_sha256) != (len(commits), commits[-1].sha256):
        yield Check("replay", FAILED, f"{commits[-1].path}: this is not the commit that the release was made from")
        return
    try:
        with replayed(commits, plan) as connection:
            moved = changes(release.numbers(), fetch_rows(connection, plan.numbers_query))
            marts = {mart: fingerprint(connection, query) for mart, query in plan.queries.items()}
    except duckdb.Error as error:
        yield Check("replay", FAILED, f"the release's SQL does not run: {error}")
        return
    failures = [f"in the replay, {change}" for change in moved] + [
        f"the replay gives other rows in {mart}: {found.row_count:,}, for {record.marts[mart].row_count:,} published"
        for mart, found in marts.items()
        if found != record.marts[mart]
    ]
    yield from (Check("replay", FAILED, failure) for failure in failures)
    if not failures:
        yield Check("replay", OK, f"{record.number_count:,} numbers and {len(marts)} marts come out as published")
    if record.failures:
        yield Check("replay", NOTE, "the release is marked as FAILING: it was published with --with-failures")


def _check_today(release: StoredRelease, progress: Progress) -> Iterator[Check]:
    """Today's definitions on the release's inputs. Whatever they do, the release stands."""
    record = release.record()
    try:
        if project_sha256() == record.project_sha256:
            yield Check("today", OK, "today's definitions are those of the release")
            return
        plan = plan_of(compiled_project(progress), record.study)
        with replayed(release.counted_commits, plan) as connection:
            found = changes(release.numbers(), fetch_rows(connection, plan.numbers_query))
    except (CrucibleError, duckdb.Error) as error:
        yield Check("today", NOTE, f"today's definitions could not be compared: {error}")
        return
    differences = [change for change in found if change.how != "added"]
    yield from (Check("today", NOTE, f"by today's definitions, {change}") for change in differences)
    if not differences:
        yield Check("today", OK, "the definitions have changed since, but give every published number again")
