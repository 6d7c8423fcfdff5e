"""CSV and its relatives, a chunk of rows at a time."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TextIO

from ledger.files.limits import LONGEST_CELL, LONGEST_LINE, MOST_ROWS, TITLE_ROWS, past_limit
from ledger.model import InvalidInput

SEPARATORS = ",;\t|"
CHUNK = 500  # rows: few enough to stay in the processor's cache

# Some rows of cells, and the line that each starts on.
Chunk = tuple[Sequence[Sequence[Any]], Iterable[int]]


def refuse_too_large(data: bytes, label: str) -> None:
    if data.count(b"\n") > MOST_ROWS + TITLE_ROWS:
        raise past_limit(label, MOST_ROWS, "rows")
    # Leaps to the last line break in reach, so that no line is looked at twice.
    start = 0
    while (stop := start + LONGEST_LINE + 1) <= len(data):
        if not (start := 1 + max(data.rfind(ending, start, stop) for ending in b"\n\r")):
            raise past_limit(label, LONGEST_LINE, "bytes in a line")


def opening_rows(text: str, separator: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    return [[cell.strip() for cell in row] for row in islice(reader, TITLE_ROWS)]


def chunks_of(stream: TextIO, label: str, separator: str, skip: int) -> Iterator[Chunk]:
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    done = 0
    try:
        for _ in islice(reader, skip):
            done = reader.line_num
        while rows := list(islice(reader, CHUNK)):
            lines: Sequence[int] = range(done + 1, reader.line_num + 1)
            if len(lines) > len(rows):
                lines = list(_starting_lines(rows, done + 1))
            done = reader.line_num
            yield rows, lines
    except csv.Error as error:
        cause, limit = (None, LONGEST_CELL) if "field limit" in str(error) else (error, None)
        line = reader.line_num
        raise InvalidInput("bad_csv", file=label, line=line, cause=cause, limit=limit) from None


def _starting_lines(rows: Sequence[Sequence[str]], line: int) -> Iterator[int]:
    for row in rows:
        yield line
        line += 1 + sum(cell.count("\n") for cell in row)
