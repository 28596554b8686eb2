"""The attachments that the log already holds, and which of them a file on disk is."""

from collections import defaultdict

from ingest.catalog import Catalog
from ingest.log.events.attachments import AttachmentVersion


class KnownAttachments:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.by_id: dict[str, AttachmentVersion] = {}
        self._by_location: dict[str, str] = {}
        self._by_run_file: dict[tuple[str | None, str], str] = {}
        self._by_hash: dict[tuple[str | None, str], list[str]] = defaultdict(list)
        for version in catalog.attachment_versions():
            self.add(version)

    def add(self, version: AttachmentVersion) -> None:
        self.by_id[version.attachment_id] = version
        self._by_location[version.location] = version.attachment_id
        self._by_run_file[version.run_folder_id, version.file] = version.attachment_id
        self._by_hash[version.run_folder_id, version.sha256].append(version.attachment_id)

    def at(self, location: str, run_folder_id: str | None, file: str) -> AttachmentVersion | None:
        """The one that was last seen in this place, or under this name in the same run before the run was moved."""
        here = self.by_id.get(self._by_location.get(location, ""))
        if here and here.location == location and (here.run_folder_id in (None, run_folder_id) or not run_folder_id):
            return here
        in_run = self.by_id.get(self._by_run_file.get((run_folder_id, file), "")) if run_folder_id else None
        return in_run if in_run and (in_run.run_folder_id, in_run.file) == (run_folder_id, file) else None

    def moved(self, sha256: str, run_folder_id: str | None) -> AttachmentVersion | None:
        """One with these bytes that is gone from its place. Another run's file is never taken from that run."""
        for owner in dict.fromkeys((run_folder_id, None)):
            for twin in map(self.by_id.__getitem__, self._by_hash.get((owner, sha256), ())):
                if (twin.run_folder_id, twin.sha256) == (owner, sha256) and not self._catalog.is_on_disk(twin.location):
                    return twin
        return None
