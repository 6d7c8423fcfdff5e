"""Writing rows as CSV, JSON or xlsx. Text stays text in each."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import lru_cache
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any, TextIO

from ledger.files.cells import guard_formula
from ledger.files.output import new_file
from ledger.model import InvalidInput

FORMATS = (".csv", ".xlsx", ".json")
_SHEET_ROWS = 1_048_575
_CHUNK, _FEW = 5000, 2000  # rows
_FLAGS = {True: "true", False: "false", None: ""}

# Rows come a few thousand at a time, as a column for each header.
Chunks = Iterable[Sequence[Sequence[Any]]]


def in_chunks(rows: Iterable[Sequence[Any]]) -> Chunks:
    rest = iter(rows)
    while chunk := list(islice(rest, _CHUNK)):
        yield list(zip(*chunk))


def write_csv(stream: TextIO, headers: Sequence[str], chunks: Chunks) -> None:
    """The library quotes each different text once; giving it every cell takes twice as long."""
    quoted = lru_cache(_CHUNK * 4)(_csv_text)
    for columns in chain([[[header] for header in headers]], chunks):
        lines = map(",".join, zip(*(_csv_column(each, quoted) for each in columns)))
        stream.write("\n".join(lines if len(headers) > 1 else (e or '""' for e in lines)) + "\n")


def write_json(stream: TextIO, headers: Sequence[str], chunks: Chunks) -> None:
    """A list of objects, one to a line."""
    encode, opening = json.JSONEncoder(ensure_ascii=False, default=str).encode, "[\n"
    for columns in chunks:
        stream.write(opening + ",\n".join(encode(dict(zip(headers, row))) for row in zip(*columns)))
        opening = ",\n"
    stream.write("[]\n" if opening == "[\n" else "\n]\n")


def export_rows(
    target: Path, title: str, headers: Sequence[str], chunks: Chunks, size: int, replace: bool
) -> None:
    """There are `size` rows in all."""
    if (suffix := target.suffix.lower()) == ".xlsx" and size > _SHEET_ROWS:
        raise InvalidInput("too_many_for_a_sheet", limit=_SHEET_ROWS)
    with new_file(target, replace) as draft:
        if suffix == ".xlsx":
            _write_workbook(draft, title, headers, (row for each in chunks for row in zip(*each)))
            return
        with draft.open("w", encoding="utf-8", newline="") as stream:
            (write_csv if suffix == ".csv" else write_json)(stream, headers, chunks)


def _csv_column(column: Sequence[Any], quoted: Callable[[str], str]) -> Iterable[str]:
    def text(cell: Any) -> str:
        if cell is None or isinstance(cell, bool):
            return _FLAGS[cell]
        return quoted(cell) if isinstance(cell, str) else str(cell)

    if column[0] is column[-1] and column.count(column[0]) == len(column):
        return repeat(text(column[0]), len(column))
    if (kinds := set(map(type, column)) - {type(None)}) <= {int, float} and len(column) > _FEW:
        from pydantic_core import to_json  # which writes the same digits five times as fast

        return to_json(column).decode()[1:-1].replace("null", "").split(",")
    return map(
        text if len(kinds) > 1 else {each: text(each) for each in set(column)}.__getitem__, column
    )


def _csv_text(text: str) -> str:
    line = io.StringIO()
    csv.writer(line).writerow([guard_formula(text), ""])
    return line.getvalue().removesuffix(",\r\n")


def _write_workbook(
    path: Path, title: str, headers: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    workbook = Workbook(str(path), {"constant_memory": True, "default_date_format": "yyyy-mm-dd"})
    sheet = workbook.add_worksheet(title)
    sheet.freeze_panes(1, 0)
    sheet.set_column(0, len(headers) - 1, 14)
    sheet.write_row(0, 0, headers, workbook.add_format({"bold": True}))

    def write_date(row: int, column: int, day: date) -> None:
        # Spreadsheets count days correctly only from March 1900.
        known = day >= date(1900, 3, 1)
        (sheet.write_datetime if known else sheet.write_string)(
            row, column, day if known else str(day)
        )

    writers = {str: sheet.write_string, bool: sheet.write_boolean, date: write_date}
    for number, row in enumerate(rows, 1):
        for column, cell in enumerate(row):
            if cell is not None:
                writers.get(type(cell), sheet.write_number)(number, column, cell)
    try:
        workbook.close()
    except FileCreateError as error:
        raise error.args[0] from None
