"""A site's folder, which may hold the organiser's own files too."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger.files.output import new_file
from ledger.model import Conflict, StorageError

MANIFEST = ".league-ledger"  # lists the files that are ours, each with any mark
_OUR_KIND = r"([a-z]+/)?[a-z0-9-]+\.(html|css|js|ics)"


class SiteFolder:
    def __init__(self, folder: Path) -> None:
        self._folder, manifest = folder, folder / MANIFEST
        with self._explained():
            lines = manifest.read_text("utf-8", "replace").splitlines() if manifest.exists() else []
        listed = (line.partition(" ") for line in lines)
        self.ours = {path: mark for path, _, mark in listed if re.fullmatch(_OUR_KIND, path)}

    def update(self, files: Mapping[str, int | None], write: Callable[[list[str]], None]) -> None:
        """Make the folder hold these of ours. While a file's mark stays the same it is left be;
        the rest are for `write`."""
        folder, ours = self._folder, self.ours
        marks = {path: "" if mark is None else str(mark) for path, mark in files.items()}
        with self._explained():
            present = {path for path in files if os.path.lexists(f"{folder}/{path}")}
            if foreign := [
                p for p in sorted(present) if p not in ours or os.path.islink(f"{folder}/{p}")
            ]:
                raise Conflict("not_our_files", folder=folder, files=foreign)
            for parent in {os.path.dirname(path) for path in files}:
                (folder / parent).mkdir(parents=True, exist_ok=True)
            due = [p for p in files if not (marks[p] and p in present and marks[p] == ours[p])]
            # Listed first, without marks, the files of an interrupted run are ours and are due.
            if any(ours.get(path) != "" for path in due):
                self._list(ours | dict.fromkeys(due, ""))
            write(due)
            for stale in ours.keys() - files.keys():
                (folder / stale).unlink(missing_ok=True)
            self._list(marks)

    def _list(self, marks: Mapping[str, str]) -> None:
        lines = "".join(f"{path} {marks[path]}".strip() + "\n" for path in sorted(marks))
        write_if_changed(self._folder / MANIFEST, lines.encode())

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            file = error.filename or self._folder
            raise StorageError("not_written", file=file, cause=error.strerror) from error


def write_if_changed(target: Path, content: bytes) -> None:
    with suppress(FileNotFoundError):
        if target.read_bytes() == content:
            return
    with new_file(target, replace=True) as draft:
        draft.write_bytes(content)
