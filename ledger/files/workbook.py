"""The sheets of an xlsx, xls or ods workbook."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import IO, Any, NamedTuple
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from ledger.files.limits import MOST_BYTES, MOST_CELLS, past_limit
from ledger.model import InvalidInput

_NO_VALUE = "#FORMULA!"  # stands for one whose value was not saved, which calamine reads as blank
_FROM_1900_TO_1904 = 1462  # days
_FORMULA_ALONE = (
    rb""" r=["']([A-Z]{1,3})(\d+)["']((?:(?! t=["']str)[^>])*)>"""
    rb"<f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>"
)


class Tab(NamedTuple):
    name: str
    rows: list[list[Any]]
    is_hidden: bool
    days_late: int


class _Xlsx(NamedTuple):
    """What calamine does not tell."""

    days_late: int = 0
    formulas: Mapping[str, list[tuple[int, int]]] = {}  # by sheet, those with no value


def tabs_in(data: bytes, label: str) -> Iterator[Tab]:
    try:
        extras = _look_inside(data, label) if data.startswith(b"PK") else _Xlsx()
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for each in workbook.sheets_metadata:
            sheet = workbook.get_sheet_by_name(each.name, load_merged_cells=extras is not None)
            rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            _spell_out_errors(rows, extras.formulas.get(each.name, []) if extras else [])
            for corners in (extras and sheet.merged_cell_ranges) or ():
                _unmerge(rows, *corners)
            is_hidden = each.visible != SheetVisibleEnum.Visible
            yield Tab(each.name, rows, is_hidden, extras.days_late if extras else 0)
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        ElementTree.ParseError,
        KeyError,
        RuntimeError,
    ) as error:
        raise InvalidInput("bad_workbook", file=label, cause=error) from None


def _spell_out_errors(rows: list[list[Any]], formulas: list[tuple[int, int]]) -> None:
    for row in (row for row in rows if CellError in map(type, row)):
        row[:] = (cell.value if isinstance(cell, CellError) else cell for cell in row)
    for number, column in (cell for cell in formulas if cell[0] < len(rows)):
        rows[number] += [""] * (column + 1 - len(rows[number]))
        rows[number][column] = _NO_VALUE


def _unmerge(rows: list[list[Any]], corner: tuple[int, int], last: tuple[int, int]) -> None:
    """Give each cell of a merged range its value. A heading across a row stays one cell."""
    (top, left), (bottom, right) = corner, last
    if top < len(rows) and left < len(rows[top]):
        value, is_alone = rows[top][left], sum(cell != "" for cell in rows[top]) == 1
        for row in rows[top : (top if is_alone else bottom) + 1]:
            stop = left + 1 if is_alone else min(right + 1, len(row))
            row[left:stop] = [value] * (stop - left)


def _look_inside(data: bytes, label: str) -> _Xlsx | None:
    """Hold a zipped workbook to the limits. None for an ods file."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
            raise past_limit(label, MOST_BYTES // 1_000_000, "MB unpacked")
        if "content.xml" in archive.namelist():
            return None
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        parts = {link.get("Id"): link.get("Target", "").removeprefix("/xl/") for link in links}
        formulas = {}
        for sheet in book.iterfind(".//{*}sheet"):
            link = next((item for key, item in sheet.items() if key.endswith("}id")), None)
            with archive.open(f"xl/{parts[link]}") as member:
                formulas[sheet.get("name", "")] = _scan(member, label)
        is_1904 = any(each.get("date1904") in ("1", "true") for each in book)
        return _Xlsx(_FROM_1900_TO_1904 * is_1904, formulas)


def _scan(sheet: IO[bytes], label: str) -> list[tuple[int, int]]:
    """Its formulas that have no value. The reader makes room for every row times every column,
    even if only one corner is used, so that is held to the limit too."""
    rows, letters, formulas = {b"0"}, {b"A"}, []
    while chunk := sheet.read(1 << 22):
        # A cell that closes itself is empty, and takes no room.
        if cells := re.findall(rb""" r=["']([A-Z]{1,7})(\d{1,9})[^>/]*>""", chunk):
            letters.update(map(itemgetter(0), cells))
            rows.update(map(itemgetter(1), cells))
        found = re.findall(_FORMULA_ALONE, chunk) if b"<f" in chunk else ()
        formulas += [(int(row) - 1, _number(column) - 1) for column, row, _ in found]
    if max(map(int, rows)) * max(map(_number, letters)) > MOST_CELLS:
        raise InvalidInput("sheet_too_wide", file=label, limit=MOST_CELLS)
    return formulas


def _number(column: bytes) -> int:
    """1 for A, and 27 for AA."""
    return int(sum((letter - 64) * 26**i for i, letter in enumerate(column[::-1])))
