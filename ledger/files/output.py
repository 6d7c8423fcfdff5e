"""Writing a file whole or not at all, and never over a ledger."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ledger.errors import Conflict, StorageError

_SQLITE_HEADER = b"SQLite format 3\0"


@contextmanager
def new_file(target: Path, replace: bool) -> Iterator[Path]:
    """A draft to write to, which takes the target's name when it is complete."""
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        _refuse_taken(target, replace)
        draft.touch()
        try:
            yield draft
            _refuse_taken(target, replace)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(
            f"{target} could not be written: {error.strerror}. "
            "Check that its folder exists and has room."
        ) from error


def _refuse_taken(target: Path, replace: bool) -> None:
    if not target.exists():
        return
    with target.open("rb") as existing:
        if existing.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER:
            raise Conflict(f"{target} is a ledger or another database. Choose another name.")
    if not replace:
        raise Conflict(f"{target} already exists. Choose another name, or delete it first.")
