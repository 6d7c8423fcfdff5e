"""Is the file sound, and is its history what the facts give?"""

from collections import Counter

from sqlalchemy import MetaData, except_, select

from ledger.forecast.beliefs import Beliefs
from ledger.forecast.goals import Learner
from ledger.model import Message, StorageError
from ledger.rating.state import State, resumed
from ledger.store import checkpoints, history, learning, schema, timeline
from ledger.store.book import Book
from ledger.store.sql import rows
from ledger.values.dates import shift

_KEYS = {"match_ratings": "match_id", "rating_steps": "team_id", "current_ratings": "team_id"}


def file_problems(book: Book) -> list[Message]:
    """What SQLite's own checks find in the facts. Rebuilding the history does not mend these."""
    # Settings are trusted when read, and may have been edited with SQL.
    for rules in book.rulebook.by_start.values():
        rules.changed(rules.settings())
    damage = [text for (text,) in rows(book.connection, "PRAGMA integrity_check") if text != "ok"]
    found = rows(book.connection, "PRAGMA foreign_key_check")
    orphans = Counter((table, parent) for table, _, parent, _ in found)
    return [Message("file_damaged", cause=text) for text in damage] + [
        Message("orphans", number=number, table=table, parent=parent)
        for (table, parent), number in orphans.items()
        if table not in _KEYS  # orphans there show as differences from a fresh replay
    ]


def history_problems(book: Book) -> list[Message]:
    """Where the stored history differs from a replay from nothing. Leaves the book shadowed."""
    history.shadow(book, book.rulebook, with_beliefs=True)
    stored = {table.name: table.to_metadata(MetaData(), "main") for table in schema.DERIVED}
    different = {}
    for name, key in _KEYS.items():
        both = select(stored[name]), select(schema.metadata.tables[name])
        lone = (select(except_(*pair).subquery().c[key]) for pair in (both, both[::-1]))
        different[name] = sorted({i for query in lone for (i,) in rows(book.connection, query)})
    saved = stored["checkpoints"].c
    # One at a time, as together they may be as large as the matches.
    for (day,) in rows(book.connection, select(saved.date)):
        [(state, beliefs)] = rows(
            book.connection, select(saved.state, saved.beliefs).where(saved.date == day)
        )
        holds = _holds(book, shift(day, -1), state, beliefs)
        different.setdefault("checkpoints", []).extend([] if holds else [day])
    return [
        Message("history_differs", table=name, key=_KEYS.get(name, "date"), keys=keys)
        for name, keys in different.items()
        if keys
    ]


def _holds(book: Book, eve: str, state: bytes, beliefs: bytes | None) -> bool:
    replay = timeline.through(book, eve)
    try:
        saved = checkpoints.unpack(state, State)
        believed = checkpoints.unpack(beliefs, Beliefs) if beliefs else None
    except StorageError:
        return False
    return resumed(saved, replay.roster, replay.rules.initial_rating) == replay.state and (
        believed is None
        or Learner(book.rulebook, replay.roster, believed).known
        == learning.through(book, eve).known
    )
