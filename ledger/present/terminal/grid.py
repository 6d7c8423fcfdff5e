"""Tables for the terminal. Cells are plain text, never markup.

They are laid out here because Rich takes over a second for a table of 2,000 teams.
"""

import os
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import add
from typing import Any, NamedTuple

from typer import style

_GAP = "  "
_NARROWEST = 12  # that a column is squeezed to
_LETTER_COLOURS = {"W": "green", "L": "red"}
_SIGN_COLOURS = {"+": "green", "▲": "green", "-": "red", "▼": "red"}


class Column(NamedTuple):
    header: str
    text: Callable[[Any], object]
    left: bool = False
    spare: int = 0  # on a narrow terminal, the highest goes first; 0 always stays
    paint: Callable[[str], str] | None = None


class _Laid(NamedTuple):
    column: Column
    cells: list[str]  # the header first
    sizes: list[int]  # on the screen
    width: int


def in_colour() -> bool:
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def heading(text: str) -> str:
    return style(text, bold=True) if in_colour() else text


def by_sign(cell: str) -> str:
    colour = _SIGN_COLOURS.get(cell.lstrip()[:1])
    return style(cell, fg=colour) if colour else cell


def by_letter(cell: str) -> str:
    return "".join(style(c, fg=_LETTER_COLOURS[c]) if c in _LETTER_COLOURS else c for c in cell)


def prose(text: str) -> str:
    """Wrapped for a terminal. Indented lines, which hold commands and lists, stay whole."""
    if not sys.stdout.isatty():
        return text
    width = min(shutil.get_terminal_size().columns, 100)
    fill = textwrap.TextWrapper(width, break_on_hyphens=False, break_long_words=False).fill
    return "\n".join(line if line.startswith(" ") else fill(line) for line in text.split("\n"))


def grid(columns: Sequence[Column], rows: Iterable[Any]) -> str:
    return "\n".join(grid_parts(columns, rows))


def grid_parts(columns: Sequence[Column], rows: Iterable[Any]) -> list[str]:
    """The header, the rule and each row. Columns with nothing in them are left out."""
    rows, laid = list(rows), list[_Laid]()
    for column in columns:
        cells = ["" if cell is None else str(cell) for cell in map(column.text, rows)]
        if any(cells) or not rows:
            sizes = _sizes(cells := [column.header, *cells])
            laid.append(_Laid(column, cells, sizes, max(sizes)))
    if sys.stdout.isatty():
        laid = _fitted(laid, shutil.get_terminal_size().columns)
    rule = _GAP.join("─" * each.width for each in laid)
    is_wrapped = any(each.width < max(each.sizes) for each in laid)
    header, *lines = _wrapped(laid) if is_wrapped else _lines(laid, has_header=True)
    return [heading(header), style(rule, dim=True) if in_colour() else rule, *lines]


def _fitted(laid: list[_Laid], room: int) -> list[_Laid]:
    """Spare columns go first, and then the widest is narrowed."""

    def excess() -> int:
        return sum(each.width + len(_GAP) for each in laid) - len(_GAP) - room

    while excess() > 0 and any(each.column.spare for each in laid):
        laid.remove(max(laid, key=lambda each: each.column.spare))
    while excess() > 0 and (widest := max(laid, key=lambda each: each.width)).width > _NARROWEST:
        laid[laid.index(widest)] = widest._replace(width=widest.width - 1)
    return laid


def _lines(laid: Sequence[_Laid], has_header: bool) -> list[str]:
    columns = []
    for column, cells, sizes, width in laid:
        gaps = (" " * (width - size) for size in sizes)
        padded = list(map(add, cells, gaps) if column.left else map(add, gaps, cells))
        if column.paint and in_colour():
            padded[has_header:] = map(column.paint, padded[has_header:])
        columns.append(padded)
    return [_GAP.join(line).rstrip() for line in zip(*columns)] or [""]


def _wrapped(laid: Sequence[_Laid]) -> Iterator[str]:
    """A cell that is too wide goes on in the lines below, so that nothing is cut."""
    from rich.cells import chop_cells

    for row in range(len(laid[0].cells)):
        pieces = [
            [part for line in textwrap.wrap(cells[row], width) for part in chop_cells(line, width)]
            for _, cells, _, width in laid
        ]
        height = max(map(len, pieces))
        tall = [
            each._replace(cells=(cells := its + [""] * (height - len(its))), sizes=_sizes(cells))
            for each, its in zip(laid, pieces)
        ]
        yield "\n".join(_lines(tall, has_header=not row))


def _sizes(cells: list[str]) -> list[int]:
    text = "".join(cells)
    if text.isascii() or max(text.replace("▲", " ").replace("▼", " ")) < "\u0300":
        return list(map(len, cells))
    from rich.cells import cell_len

    return list(map(cell_len, cells))
