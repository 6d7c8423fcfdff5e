"""Reading and writing rows in bulk, as plain tuples and columns."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, Table, func, select

Columns = Mapping[str, Sequence[Any]]

_VALUES_PER_STATEMENT = 990


def rows(connection: Connection, query: Executable | str, *parameters: object) -> list[Any]:
    """A query's rows, straight from the driver: wrapping them would double the cost."""
    if isinstance(query, str):
        return list(connection.connection.cursor().execute(query, parameters))
    with connection.execute(query) as result:
        return list(result.cursor.fetchall())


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


def insert_columns(
    connection: Connection, table: Table, columns: Columns, verb: str = "INSERT"
) -> None:
    """Insert many rows to a statement, which SQLite takes a third faster than one at a time."""
    width, size = len(columns), len(next(iter(columns.values())))
    head = f"{verb} INTO {table.name} ({', '.join(columns)}) VALUES "
    marks, most = f"({','.join('?' * width)})", _VALUES_PER_STATEMENT // width
    cursor, values, statement = connection.connection.cursor(), list[Any](), ""
    for start in range(0, size, most):
        if len(values) != width * (count := min(most, size - start)):
            values, statement = [None] * (width * count), head + ",".join([marks] * count)
        for position, column in enumerate(columns.values()):
            values[position::width] = column[start : start + count]
        cursor.execute(statement, values)


def insert_rows(
    connection: Connection,
    table: Table,
    names: Sequence[str],
    new: Sequence[Sequence[Any]],
    verb: str = "INSERT",
) -> None:
    insert_columns(connection, table, dict(zip(names, transposed(new, len(names)))), verb)
