"""Points tables, brackets and competitions, for the terminal."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from ledger.competition.structure import PLAIN
from ledger.competition.table_rules import PRESETS
from ledger.model import Bracket, Season, Table
from ledger.present.figures import difference
from ledger.present.terminal.grid import Column, grid, grid_parts, heading, prose
from ledger.present.terminal.ratings import FORM, PLAYED, RATING, RECORD
from ledger.present.words import group_title, slot_text

_FOOTNOTES = 25


def table(rows: Table) -> str:
    columns = [
        Column("#", lambda row: row.position),
        Column("Team", lambda row: row.team + " *" * bool(row.adjustment), left=True),
        PLAYED,
        *RECORD,
        Column("GF", lambda row: row.goals_for, spare=1),
        Column("GA", lambda row: row.goals_against, spare=1),
        Column("GD", lambda row: difference(row.goal_difference)),
        Column("Pts", lambda row: row.points),
        FORM,
        RATING._replace(spare=4),
        Column("", lambda row: row.zone, left=True),
    ]
    more = [f"... and {len(rows.footnotes) - _FOOTNOTES:,} more."] * (
        len(rows.footnotes) > _FOOTNOTES
    )
    notes = map(prose, [*rows.footnotes[:_FOOTNOTES], *more, *rows.notes])
    lines = _in_sections(columns, rows, lambda row: row.group and group_title(row.group))
    return "\n".join([heading(rows.title), *lines, *notes])


def bracket(rows: Bracket) -> str:
    columns = [
        Column("Tie", lambda row: row.number),
        Column("Date", lambda row: row.date, left=True, spare=1),
        Column("Home", lambda row: row.home or slot_text(row.home_slot)),
        Column("", lambda row: row.score or " v", left=True),
        Column("Away", lambda row: row.away or slot_text(row.away_slot), left=True),
        Column("Winner", lambda row: row.winner, left=True),
        Column("Venue", lambda row: row.venue, left=True, spare=2),
    ]
    lines = _in_sections(columns, rows, lambda row: row.round)
    return "\n".join([heading(rows.title), *lines, *map(prose, rows.notes)])


def _in_sections(
    columns: Sequence[Column], rows: Sequence[Any], title: Callable[[Any], str | None]
) -> Iterator[str]:
    """One grid, so that its columns line up, with a title above each run of rows."""
    header, rule, *lines = grid_parts(columns, rows)
    yield from (header, rule) if rows else ()
    for position, (name, run) in enumerate(groupby(zip(rows, lines), lambda row: title(row[0]))):
        yield from [""] * bool(position) + ([heading(name)] if name else [])
        yield from (line for _, line in run)


def structures(descriptions: Mapping[str, str]) -> str:
    columns = [
        Column("Structure", str, left=True),
        Column("What it is", descriptions.get, left=True),
    ]
    return grid(columns, descriptions)


def competitions(rows: Sequence[Season]) -> str:
    varied = any(row.structure != PLAIN.name for row in rows)
    presets = {criteria: name for name, criteria in PRESETS.items()}
    columns = [
        Column("Competition", lambda row: row.competition or "unnamed", left=True),
        Column("Season", lambda row: row.season, left=True),
        Column("From", lambda row: row.first, left=True, spare=1),
        Column("To", lambda row: row.last, left=True, spare=2),
        Column("Matches", lambda row: row.matches),
        Column("Structure", lambda row: row.structure if varied else "", left=True, spare=3),
        Column("Tier", lambda row: row.tier),
        Column("Up", lambda row: row.promoted or None),
        Column("Down", lambda row: row.relegated or None),
        Column("Points", lambda row: f"{row.win_points}/{row.draw_points}"),
        Column(
            "Ties",
            lambda row: presets.get(tuple(row.tiebreak), ",".join(row.tiebreak)),
            left=True,
            spare=4,
        ),
    ]
    return grid(columns, rows) if rows else "No matches yet."
