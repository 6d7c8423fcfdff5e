"""Turning a sheet's text into typed columns, with every row's problems noted together."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import compress
from typing import Any, TypeVar

from ledger.files.limits import LONGEST_CELL
from ledger.files.sheets import Sheet
from ledger.model import InvalidInput, LedgerError, Message

Value = TypeVar("Value")

# How spreadsheets, R and pandas write a missing value.
BLANKS = frozenset(["", "na", "n/a", "?", "-", "–", "—", "nan", "nat", "<na>", "null", "none"])
ERROR = re.compile(r"#(N/A|(REF|VALUE|DIV/0|NAME|NUM|NULL|SPILL|CALC|FORMULA)[!?])|Err:\d{3}")
# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first.
FORMULA = re.compile(r"'*[=+\-@]")


def guard_formula(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def is_blank(text: str) -> bool:
    return text.strip().lower() in BLANKS


def without(rows: Sequence[int], left_out: Collection[int]) -> Sequence[int]:
    return [row for row in rows if row not in left_out] if left_out else rows


class Cells:
    """Each distinct text is parsed once, however many rows hold it."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.size = sheet, len(sheet.lines)
        self.verbatim = False  # then only an empty cell is blank, so that NA or None can be a name
        self._problems: dict[int, list[LedgerError]] = {}
        self._left_out: dict[int, Message | None] = {}
        self._distinct: dict[str, set[str]] = {}

    def is_blank(self, text: str) -> bool:
        return not text.strip() if self.verbatim else is_blank(text)

    def __contains__(self, field: str) -> bool:
        return field in self.sheet.cells

    def header(self, field: str) -> str:
        return (
            self.sheet.header(self.sheet.positions[field])
            if field in self.sheet.positions
            else field
        )

    def rewrite(self, field: str, change: Callable[[str], str]) -> None:
        new = {text: change(text) for text in self.distinct(field)}
        if any(text != changed for text, changed in new.items()):
            self.put(field, list(map(new.__getitem__, self.sheet.cells[field])))

    def put(self, field: str, column: list[str]) -> None:
        self.sheet.cells[field] = column
        self._distinct.pop(field, None)

    def is_accounted_for(self, row: int) -> bool:
        return row in self._left_out or row in self._problems

    def text(self, field: str, row: int) -> str:
        return self._plain(self.sheet.cells[field][row]) if field in self else ""

    def distinct(self, field: str) -> set[str]:
        if field not in self._distinct:
            self._distinct[field] = set(self.sheet.cells.get(field, ()))
        return self._distinct[field]

    def where(self, field: str, test: Callable[[str], object]) -> list[int]:
        """The rows whose text passes a test."""
        if not (passing := {text for text in self.distinct(field) if test(text.strip())}):
            return []
        return list(compress(range(self.size), map(passing.__contains__, self.sheet.cells[field])))

    def parse(self, field: str, parser: Callable[[str], Value]) -> list[Any]:
        """The column as values, with None for each text that the parser refuses."""
        values, errors = {}, {}
        for text in self.distinct(field):
            try:
                if len(text) > LONGEST_CELL:
                    raise InvalidInput("cell_too_long", value=text, limit=LONGEST_CELL)
                if ERROR.fullmatch(text.strip()) and not self.verbatim:
                    raise InvalidInput("error_cell", value=text)
                values[text] = parser(self._plain(text))
            except InvalidInput as error:
                header = self.header(field)
                cause = error.with_traceback(None)
                errors[text.strip()] = InvalidInput(
                    "bad_cell", field=field, header=header, cause=cause
                )
        for row in self.where(field, errors.__contains__) if errors else ():
            self.refuse(row, errors[self.sheet.cells[field][row].strip()])
        return list(map(values.get, self.sheet.cells[field]))

    def refuse(self, row: int, cause: LedgerError) -> None:
        if not (
            row in self.sheet.lone and row in self._problems
        ):  # its blanks are no further fault
            self._problems.setdefault(row, []).append(cause)

    def leave_out(self, rows: Iterable[int], reason: Message | None = None) -> None:
        """Drop rows that are not entries. Those with a reason are counted."""
        for row in rows:
            self._left_out.setdefault(row, reason)

    def leave_out_repeated_headers(self, field: str) -> None:
        header = self.header(field).casefold()
        for row in self.where(field, lambda text: text.casefold() == header):
            same = [
                self.text(f, row).casefold() == self.header(f).casefold()
                for f in self.sheet.positions
            ]
            if sum(same) >= min(2, len(same)):
                self.leave_out([row])

    def problems(self) -> dict[int, LedgerError]:
        """By line."""
        return {
            self.sheet.lines[row]: InvalidInput("bad_row", place=self._place(row), causes=causes)
            for row, causes in sorted(self._problems.items())
            if row not in self._left_out
        }

    def left_out(self) -> list[tuple[Message, Message]]:
        """Each place, and why."""
        return [(self._place(row), why) for row, why in sorted(self._left_out.items()) if why]

    def kept(self) -> Sequence[int]:
        """The rows that were neither refused nor left out."""
        return without(range(self.size), self._problems.keys() | self._left_out.keys())

    def _place(self, row: int) -> Message:
        return self.sheet.place(self.sheet.lines[row])

    def _plain(self, text: str) -> str:
        return unguard_formula(text.strip()) if self.sheet.is_csv else text.strip()
