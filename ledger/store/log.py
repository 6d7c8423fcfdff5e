"""The log of writes, and which of them undo and redo would reverse."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select

from ledger.model import Change
from ledger.store.journal import Journal, Reversal
from ledger.store.schema import REVISIONS, change_entries, changes
from ledger.store.sql import columns_of, insert_columns, records, rows, value


def record(
    connection: Connection,
    action: str,
    summary: str,
    reversals: Sequence[Reversal],
    reverses: int | None,
) -> None:
    at = datetime.now().astimezone().isoformat(timespec="seconds")
    row = {"at": at, "action": action, "summary": summary, "reverses_id": reverses}
    change = connection.execute(insert(changes), row | {"format": REVISIONS[-1]}).lastrowid
    entries = {"change_id": [change] * len(reversals), **columns_of(Reversal._fields, reversals)}
    insert_columns(connection, change_entries, entries)


class Reversed(NamedTuple):
    change: int
    summary: str  # these two are of the write that it goes back to
    format: str


def reverse_latest(journal: Journal, back: bool) -> Reversed | None:
    """Undo or redo."""
    connection = journal.connection
    if (target := _target(connection, back)) is None:
        return None
    its = change_entries.c.change_id == target
    latest_first = select(change_entries).where(its).order_by(change_entries.c.id.desc())
    journal.reverse(records(connection, Reversal, latest_first))
    rows(connection, delete(change_entries).where(its))
    earlier, summary, format = target, "", ""
    while earlier is not None:
        query = select(changes.c.reverses_id, changes.c.summary, changes.c.format)
        [(earlier, summary, format)] = rows(connection, query.where(changes.c.id == earlier))
    return Reversed(target, summary, format)


def latest(connection: Connection, limit: int | None) -> list[Change]:
    """The log, newest first."""
    query = select(changes, _was_reversed().label("undone")).order_by(changes.c.id.desc())
    found = records(connection, Change, query.limit(limit))
    return [change._replace(undone=bool(change.undone)) for change in found]


def _target(connection: Connection, back: bool) -> int | None:
    # A change that has been reversed gives up its entries to the change that reversed it.
    reversible = exists().where(change_entries.c.change_id == changes.c.id)
    newest, is_undo = select(func.max(changes.c.id)), changes.c.action == "undo"
    if back:
        return value(connection, newest.where(reversible, ~is_undo)) or None
    written = newest.where(changes.c.reverses_id.is_(None), reversible | _was_reversed())
    since = changes.c.id > (value(connection, written) or 0)
    return value(connection, newest.where(reversible, is_undo, since)) or None


def _was_reversed() -> ColumnElement[bool]:
    return changes.c.id.in_(select(changes.alias().c.reverses_id))
