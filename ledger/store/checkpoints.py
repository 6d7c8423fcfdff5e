"""Saved states of the replay and the goals model. Any day's are one and a short replay away."""

import struct
from typing import Any, TypeVar

from sqlalchemy import Connection, delete, select

from ledger.forecast.beliefs import Beliefs
from ledger.model import StorageError
from ledger.rating.state import State
from ledger.store.schema import checkpoints
from ledger.store.sql import Columns, insert_columns, rows
from ledger.values.dates import BEGINNING

Saved = TypeVar("Saved", State, Beliefs)
COLUMNS = {State: checkpoints.c.state, Beliefs: checkpoints.c.beliefs}


def save(connection: Connection, day: str, state: State, beliefs: Beliefs | None) -> None:
    """Keep them as they are at the start of a day."""
    row: Columns = {"date": [day], "state": [pack(state)], "beliefs": [beliefs and pack(beliefs)]}
    insert_columns(connection, checkpoints, row)


def latest(connection: Connection, day: str, kind: type[Saved]) -> tuple[str, Saved | None]:
    """The latest checkpoint up to the start of a day that holds this kind of state."""
    date, column = checkpoints.c.date, COLUMNS[kind]
    query = select(date, column).where(date <= day, column.is_not(None))
    for start, packed in rows(connection, query.order_by(date.desc()).limit(1)):
        return start, unpack(packed, kind)
    return BEGINNING, None


def drop_after(connection: Connection, day: str) -> None:
    rows(connection, delete(checkpoints).where(checkpoints.c.date > day))


def pack(state: Any) -> bytes:
    """Each column's length, and then the columns."""
    columns = zip(state, _codes(type(state)))
    packed = [struct.pack(f"<{len(each)}{code}", *each) for each, code in columns]
    return b"".join([struct.pack(f"<{len(state)}I", *map(len, state)), *packed])


def unpack(packed: bytes, kind: type[Saved]) -> Saved:
    sizes = struct.Struct(f"<{len(kind._fields)}I")
    columns, offset = [], sizes.size
    try:
        for size, code in zip(sizes.unpack_from(packed), _codes(kind)):
            columns.append(list(struct.unpack_from(f"<{size}{code}", packed, offset)))
            offset += size * struct.calcsize(code)
    except (struct.error, TypeError):
        raise StorageError("history_damaged") from None
    return kind._make(columns)


def _codes(kind: type[Saved]) -> list[str]:
    return ["d" if column == list[float] else "i" for column in kind.__annotations__.values()]
