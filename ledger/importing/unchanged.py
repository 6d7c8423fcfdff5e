"""The rows of a sheet that are stored just as they stand, and so need no closer look."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from ledger.importing.rows import Resolved
from ledger.store.book import Book
from ledger.store.matches import Where

_A_PIECE = 20_000  # matches


class Unchanged(NamedTuple):
    """A column for each field."""

    row: Sequence[int] = ()
    match_id: Sequence[int] = ()
    season_id: Sequence[int] = ()


def unchanged_in(book: Book, rows: Resolved, first: str, last: str) -> tuple[Unchanged, list[int]]:
    """Those among a period's stored results; and the ids of the period's other matches."""
    found, others = [array("q") for _ in Unchanged._fields], list[int]()
    if not book.matches.last_day(Where(first, last)):
        return Unchanged(), others
    columns, day_of = rows.columns(every := rows.drafts.every), rows.drafts.date.__getitem__
    by_day, names = array("q", sorted(every, key=day_of)), list(columns)
    for start, end in book.matches.periods(first, last, _A_PIECE):
        stored = book.matches.columns([*names, "id", "season_id"], Where(start, end))
        own = by_day[bisect_left(by_day, start, key=day_of) : bisect_right(by_day, end, key=day_of)]
        keys = zip(*(stored[name] for name in names))
        # Of two that are alike, the first is found here and the second is left to the plan.
        waiting = dict(zip(reversed([*keys]), reversed(range(len(stored["id"])))))
        twins = (
            waiting.pop(key, None)
            for key in zip(*([*map(columns[n].__getitem__, own)] for n in names))
        )
        scores = stored["home_score"]
        pairs = [(row, i) for row, i in zip(own, twins) if i is not None and scores[i] is not None]
        ids = [stored["id"][i] for _, i in pairs]
        seasons = [stored["season_id"][i] for _, i in pairs]
        for column, more in zip(found, ([row for row, _ in pairs], ids, seasons)):
            column.fromlist(more)
        others += set(stored["id"]).difference(ids) if len(ids) < len(scores) else ()
    return Unchanged._make(found), others
