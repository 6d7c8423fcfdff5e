"""Writing rows as CSV, JSON or xlsx. Text stays text in each."""

import csv
import json
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from ledger.files.cells import guard_formula
from ledger.files.output import new_file
from ledger.model import InvalidInput

FORMATS = (".csv", ".xlsx", ".json")
_SHEET_ROWS = 1_048_575
_CHUNK = 5000

Rows = Sequence[Sequence[Any]]


def write_csv(stream: TextIO, headers: Sequence[str], rows: Rows) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(guard_formula, headers))
    for start in range(0, len(rows), _CHUNK):
        writer.writerows(zip(*map(_csv_column, zip(*rows[start : start + _CHUNK]))))


def write_json(stream: TextIO, headers: Sequence[str], rows: Rows) -> None:
    """A list of objects, one to a line."""
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    objects = (encode(dict(zip(headers, row))) for row in rows)
    stream.write("[")
    separator = "\n"
    while chunk := ",\n".join(islice(objects, _CHUNK)):
        stream.write(separator + chunk)
        separator = ",\n"
    stream.write("\n]\n" if rows else "]\n")


def export_rows(
    target: Path, title: str, headers: Sequence[str], rows: Rows, replace: bool
) -> None:
    suffix = target.suffix.lower()
    with new_file(target, replace) as draft:
        if suffix == ".xlsx":
            _write_workbook(draft, title, headers, rows)
            return
        with draft.open("w", encoding="utf-8", newline="") as stream:
            (write_csv if suffix == ".csv" else write_json)(stream, headers, rows)


def _csv_column(column: Sequence[Any]) -> Iterable[Any]:
    kinds = set(map(type, column))
    if bool in kinds:
        return map({True: "true", False: "false"}.get, column)
    if str not in kinds:
        return column
    guarded = {cell: guard_formula(cell) if isinstance(cell, str) else cell for cell in set(column)}
    return map(guarded.__getitem__, column)


def _write_workbook(path: Path, title: str, headers: Sequence[str], rows: Rows) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    if len(rows) > _SHEET_ROWS:
        raise InvalidInput("too_many_for_a_sheet", limit=_SHEET_ROWS)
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
