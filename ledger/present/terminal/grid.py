"""Tables for the terminal. Cells are plain text, never markup.

They are laid out here because Rich takes over a second for a table of 2,000 teams.
"""

import os
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from operator import add
from typing import Any, NamedTuple

from typer import style

_GAP = "  "
_A_PIECE = 5000  # rows
_NARROWEST = 12  # that a column is squeezed to
_LETTER_COLOURS = {"W": "green", "L": "red"}
_SIGN_COLOURS = {"+": "green", "▲": "green", "-": "red", "▼": "red"}


class Column(NamedTuple):
    header: str
    text: Callable[[Any], object]
    left: bool = False
    spare: int = 0  # on a narrow terminal, the highest goes first; 0 always stays
    paint: Callable[[str], str] | None = None
    is_wanted: Callable[[], bool] = lambda: True  # asked once every row has been seen


class _Laid(NamedTuple):
    column: Column
    position: int
    width: int


def in_colour() -> bool:
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def heading(text: str) -> str:
    return _bold(prose(text))


def _bold(text: str) -> str:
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


def grid_parts(columns: Sequence[Column], rows: Iterable[Any]) -> Iterator[str]:
    """The header, the rule and each row. Columns with nothing in them are left out."""
    # Until the widths are known, a column's cells are held as a few long texts. A million rows
    # then take a tenth of the memory.
    rest, pieces = iter(rows), list[list[str]]()
    widths = [0] * len(columns)
    while piece := list(islice(rest, _A_PIECE)):
        texts = [
            ["" if cell is None else str(cell) for cell in map(column.text, piece)]
            for column in columns
        ]
        widths = [max(width, *_sizes(cells)) for width, cells in zip(widths, texts)]
        pieces.append(list(map("\n".join, texts)))
    laid = [
        _Laid(column, position, max(width, *_sizes([column.header])))
        for position, (column, width) in enumerate(zip(columns, widths))
        if (width or not pieces) and column.is_wanted()
    ]
    fitted = _fitted(laid, shutil.get_terminal_size().columns) if sys.stdout.isatty() else laid
    lines = _lines if all(each in laid for each in fitted) else _wrapped
    plain = [each._replace(column=each.column._replace(paint=None)) for each in fitted]
    yield _bold("".join(lines(plain, [[each.column.header] for each in fitted])))
    rule = _GAP.join("─" * each.width for each in fitted)
    yield style(rule, dim=True) if in_colour() else rule
    for joined in pieces:
        yield from lines(fitted, [joined[each.position].split("\n") for each in fitted])


def _fitted(laid: list[_Laid], room: int) -> list[_Laid]:
    """Spare columns go first, and then the widest is narrowed."""

    def excess() -> int:
        return sum(each.width + len(_GAP) for each in laid) - len(_GAP) - room

    laid = laid.copy()
    while excess() > 0 and any(each.column.spare for each in laid):
        laid.remove(max(laid, key=lambda each: each.column.spare))
    while excess() > 0 and (widest := max(laid, key=lambda each: each.width)).width > _NARROWEST:
        laid[laid.index(widest)] = widest._replace(width=widest.width - 1)
    return laid


def _lines(laid: Sequence[_Laid], texts: Sequence[list[str]]) -> Iterator[str]:
    columns = []
    for (column, _, width), cells in zip(laid, texts):
        gaps = [" " * (width - size) for size in _sizes(cells)]
        padded = map(add, cells, gaps) if column.left else map(add, gaps, cells)
        columns.append(map(column.paint, padded) if column.paint and in_colour() else padded)
    return (_GAP.join(line).rstrip() for line in zip(*columns))


def _wrapped(laid: Sequence[_Laid], texts: Sequence[list[str]]) -> Iterator[str]:
    """A cell that is too wide goes on in the lines below, so that nothing is cut."""
    from rich.cells import chop_cells

    for row in zip(*texts):
        parts = [
            [part for line in textwrap.wrap(cell, width) for part in chop_cells(line, width)]
            for cell, (_, _, width) in zip(row, laid)
        ]
        height = max(map(len, parts))
        yield "\n".join(_lines(laid, [its + [""] * (height - len(its)) for its in parts]))


def _sizes(cells: list[str]) -> list[int]:
    """On the screen."""
    text = "".join(cells)
    if text.isascii() or max(text.replace("▲", " ").replace("▼", " ")) < "\u0300":
        return list(map(len, cells))
    from rich.cells import cell_len

    return list(map(cell_len, cells))
