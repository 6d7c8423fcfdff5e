"""Telling which column holds which field."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ledger.model import InvalidInput
from ledger.values.names import name_key


class Header(NamedTuple):
    row: int  # -1 if the entries start at the top
    cells: Sequence[str]
    positions: Mapping[str, int]  # by field
    missing: list[str]
    above: str = ""  # the last line of any title


class Layout(ABC):
    """The fields wanted from a file, and what its readers need to know of their subject."""

    required: Sequence[str]

    @abstractmethod
    def positions(self, headers: Sequence[str]) -> dict[str, int]:
        """The column of each field that the headers have."""

    @abstractmethod
    def missing(self, positions: Mapping[str, int]) -> list[str]: ...

    @abstractmethod
    def headers_for(self, cells: Sequence[str]) -> list[str] | None:
        """If the row is an entry that can be read without a header, what to call its columns."""

    @abstractmethod
    def entries(self, document: Any) -> tuple[str, list[dict[str, Any]]]:
        """The name that a JSON document gives itself, and its entries, each one flat."""

    @abstractmethod
    def what_else(self, label: str, rows: Sequence[Sequence[str]]) -> InvalidInput | None:
        """Why rows that have no header cannot be read, if more can be said than that."""

    def find_header(self, rows: Sequence[Sequence[str]]) -> Header:
        """The first row that has every column needed, else the one that comes closest."""
        best, above = Header(0, [], {}, list(self.required)), ""
        for number, cells in enumerate(rows):
            if names := self.headers_for(cells):
                number, cells = number - 1, names
            positions = self.positions(cells)
            header = Header(number, cells, positions, self.missing(positions), above)
            if not header.missing:
                return header
            best, above = max(best, header, key=closeness), lone_text(cells) or above
        return best


def closeness(header: Header) -> tuple[int, int, int]:
    return -len(header.missing), len(header.positions), sum(map(bool, header.cells))


def lone_text(cells: Sequence[str]) -> str | None:
    """What a row says, if it has just one cell with anything in it."""
    filled = [text for cell in cells if (text := cell.strip())]
    return filled[0] if len(filled) == 1 else None


def missing_column(
    file: object, fields: list[str], headers: Sequence[str], optional: str | None = None
) -> InvalidInput:
    values: dict[str, Any] = {"file": file, "fields": fields, "optional": optional}
    found = filter(str.strip, headers)
    return InvalidInput("no_such_column", field=fields[0], candidates=found, **values)


@lru_cache(maxsize=4096)
def header_key(header: str) -> str:
    return re.sub(r"[\W_]", "", name_key(header[:100]))
