"""The stored rating history: bringing it up to date, and reading it."""

import math
from bisect import bisect_left
from collections.abc import Callable
from itertools import compress
from operator import not_
from typing import NamedTuple

from sqlalchemy import delete, text

from ledger.rating.loop import Trace
from ledger.rating.replay import Feed, Replay
from ledger.rating.rules import Rules
from ledger.store import checkpoints, schema, timeline
from ledger.store.book import Book
from ledger.store.matches import Where
from ledger.store.sql import among, insert_columns, insert_rows, rows, value
from ledger.values.dates import BEGINNING, END, shift


class Rerating(NamedTuple):
    matches: int
    moves: dict[int, tuple[float, float]]  # each moved team's rating before and after


# A rated match from one team's side: its id, date, venue, opponent, goals for and against, type,
# and the team's rating before, expected score and rating after.
Played = tuple[int, str, str, int, int, int, int, float, float, float]


class StepRow(NamedTuple):
    date: str
    match: int | None
    reason: str
    before: float
    after: float


def rerate(book: Book, since: str, progress: Callable[[int], None] = lambda done: None) -> Rerating:
    """Rewrite the history from the start of a day on, as a replay from nothing would have it."""
    connection, rated = book.connection, 0
    resumed_at, replay = timeline.resume(book, since)
    checkpoints.drop_after(connection, resumed_at)
    rows(connection, "DELETE FROM rating_steps WHERE date >= ?", since)
    for start, feed in timeline.stretches(book, resumed_at, END):
        if start > resumed_at:
            checkpoints.save(connection, start, replay.state)
        trace = replay.run(feed)
        rated += _save_ratings(book, feed, trace, bisect_left(feed.dates, since))
        steps = [step for step in replay.steps(feed, trace) if step.date >= since]
        insert_rows(connection, schema.rating_steps, schema.rating_steps.c.keys(), steps)
        progress(rated)
    return Rerating(rated, _save_current(book, replay))


def rebuild(book: Book) -> Rerating:
    """Make the history again, trusting nothing that was derived."""
    for table in (schema.match_ratings, schema.rating_steps, schema.checkpoints):
        book.connection.execute(delete(table))
    rows(book.connection, "DELETE FROM current_ratings WHERE team_id NOT IN (SELECT id FROM teams)")
    return rerate(book, BEGINNING)


def shadow(book: Book, rules: Rules) -> None:
    """Make a reading book show the history under other rules, storing nothing.

    SQLite looks for a table among the temporary ones first, so every query works unchanged.
    """
    for table in schema.DERIVED:
        definition = value(
            book.connection, "SELECT sql FROM sqlite_master WHERE name = ?", table.name
        )
        rows(book.connection, definition.replace("TABLE", "TEMP TABLE", 1))
    book.rules = rules
    rerate(book, BEGINNING)


def ratings_on(book: Book, day: str) -> dict[int, float]:
    """Each team's rating at the end of a day."""
    later = Where(shift(day, 1), played=True)
    if book.matches.last_day(later) or book.teams.dated_ratings(later.start, END):
        return dict(enumerate(timeline.through(book, day).state.rating))
    return dict(rows(book.connection, "SELECT team_id, rating FROM current_ratings"))


def of_team(book: Book, team: int) -> list[Played]:
    """A team's rated matches, oldest first, by following each to the one before."""
    query = """
        WITH RECURSIVE chain AS (
            SELECT NULL AS id, NULL AS date, NULL AS venue, NULL AS opponent, NULL AS scored,
                   NULL AS conceded, NULL AS type, NULL AS rating,
                   NULL AS expected, NULL AS new_rating, last_match AS previous
            FROM current_ratings WHERE team_id = :team
            UNION ALL
            SELECT m.id, m.date, iif(neutral, 'neutral', iif(home_id = :team, 'home', 'away')),
                   home_id + away_id - :team,
                   iif(home_id = :team, home_score, away_score),
                   iif(home_id = :team, away_score, home_score),
                   type_id,
                   iif(home_id = :team, home_before, away_before),
                   iif(home_id = :team, r.expected, 1 - r.expected),
                   iif(home_id = :team, home_after, away_after),
                   iif(home_id = :team, home_previous, away_previous)
            FROM chain
            JOIN matches AS m ON m.id = previous
            JOIN match_ratings AS r ON match_id = m.id
            -- A chain that was edited by hand may run in a circle.
            LIMIT (SELECT 1 + total(won + drawn + lost) FROM current_ratings WHERE team_id = :team)
        )
        SELECT id, date, venue, opponent, scored, conceded, type, rating, expected, new_rating
        FROM chain"""
    return rows(book.connection, text(query).bindparams(team=team))[:0:-1]


def steps_of(book: Book, team: int) -> list[StepRow]:
    query = """
        SELECT date, match_id, reason, rating_before, rating_after FROM rating_steps
        WHERE team_id = ? ORDER BY date, rowid"""
    return list(map(StepRow._make, rows(book.connection, query, team)))


def _save_ratings(book: Book, feed: Feed, trace: Trace, first: int) -> int:
    table = schema.match_ratings
    columns = [column[first:] for column in (feed.schedule.id, *trace[:7])]
    if math.isnan(sum(expected := trace.expected[first:])):
        rated = [not math.isnan(each) for each in expected]
        unrated = compress(columns[0], map(not_, rated))
        book.connection.execute(delete(table).where(among(table.c.match_id, unrated)))
        columns = [list(compress(column, rated)) for column in columns]
    insert_columns(book.connection, table, dict(zip(table.c.keys(), columns)), "REPLACE")
    return len(columns[0])


def _save_current(book: Book, replay: Replay) -> dict[int, tuple[float, float]]:
    state, changed, moves = replay.state, [], {}
    old = {row[0]: row for row in rows(book.connection, "SELECT * FROM current_ratings")}
    for team in book.teams.names:
        rating, record = state.rating[team], state.record[3 * team : 3 * team + 3]
        row = (team, rating, *record, state.guest[team], state.last_match[team])
        if row != old.get(team):
            changed.append(row)
            start = replay.roster.start_ratings.get(team, book.rules.initial_rating)
            _, before, *_ = old.get(team, (team, start))
            if rating != before:
                moves[team] = before, rating
    table = schema.current_ratings
    insert_rows(book.connection, table, table.c.keys(), changed, "REPLACE")
    return moves
