"""Reading and writing rows in bulk, as plain tuples and columns."""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, Table, func, select

Columns = Mapping[str, Sequence[Any]]

_VALUES_PER_STATEMENT = 990


def rows(connection: Connection, query: Executable | str, *parameters: object) -> list[Any]:
    """A query's rows, straight from the driver: wrapping a million of them would double the cost."""
    if isinstance(query, str):
        result = connection.exec_driver_sql(query, parameters)
    else:
        result = connection.execute(query)
    with result:
        return list(result.cursor.fetchall()) if result.returns_rows else []


def value(connection: Connection, query: Executable | str, *parameters: object) -> Any:
    """The first value of the first row, or None."""
    found = rows(connection, query, *parameters)
    return found[0][0] if found else None


def transposed(found: Sequence[Sequence[Any]], width: int) -> list[Sequence[Any]]:
    return list(zip(*found)) or [()] * width


def among(column: ColumnElement[Any], items: Iterable[object]) -> ColumnElement[bool]:
    """`column IN items`, for any number of items."""
    listed = func.json_each(json.dumps(list(items))).table_valued("value")
    return column.in_(select(listed.c.value))


def insert_rows(
    connection: Connection,
    table: Table,
    names: Sequence[str],
    new: Iterable[Sequence[Any]],
    verb: str = "INSERT",
) -> None:
    """Insert many rows to a statement, which SQLite takes a third faster than one at a time."""
    marks = f"({','.join('?' * len(names))})"
    head = f"{verb} INTO {table.name} ({', '.join(names)}) VALUES "
    values, most = chain.from_iterable(new), _VALUES_PER_STATEMENT // len(names) * len(names)
    cursor = connection.connection.cursor()
    while batch := tuple(islice(values, most)):
        cursor.execute(head + ",".join([marks] * (len(batch) // len(names))), batch)
