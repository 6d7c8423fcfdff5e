"""Standings, histories, replays and comparisons, for the terminal."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from ledger.model import (
    Difference,
    Entry,
    History,
    Match,
    Replayed,
    Standing,
    Standings,
    Team,
    WhatIf,
)
from ledger.present.figures import away_change, home_change, movement, points, signed, sparkline
from ledger.present.terminal.grid import (
    Column,
    by_letter,
    by_sign,
    grid,
    grid_parts,
    heading,
    prose,
)
from ledger.present.terminal.matches import MATCH_COLUMNS, RESULT_COLUMNS
from ledger.present.words import count, listed

TEAM = Column("Team", lambda row: row.team, left=True)
RATING = Column("Rating", lambda row: points(row.rating))
PLAYED = Column("P", lambda row: row.played)
RECORD = [
    Column("W", lambda row: row.won, spare=2),
    Column("D", lambda row: row.drawn, spare=2),
    Column("L", lambda row: row.lost, spare=2),
]
FORM = Column("Form", lambda row: row.form, left=True, spare=3, paint=by_letter)

_WHAT_IF_TOP = 10
_DIFFERENCES_EXPLAINED, _MATCHES_EACH = 15, 12


def standings_grid(rows: Sequence[Standing]) -> str:
    columns = [
        Column("#", lambda row: row.rank),
        Column("", lambda row: movement(row.rank_change), left=True, paint=by_sign),
        TEAM,
        RATING,
        Column("+/-", lambda row: signed(row.rating_change or None), paint=by_sign),
        PLAYED,
        *RECORD,
        FORM,
        Column("Pot", lambda row: row.pot),
        Column("Pool", lambda row: row.pool),
    ]
    return grid(columns, rows)


def standings(rows: Standings) -> str:
    if not rows:
        return f"{heading(rows.title)}\nNo team to list."
    return "\n".join([heading(rows.title), standings_grid(rows), *map(prose, rows.footnotes)])


def teams(rows: Sequence[Team]) -> str:
    columns = [
        TEAM,
        RATING,
        PLAYED,
        Column("Start", lambda row: points(row.start_rating)),
        Column("Group", lambda row: row.group, left=True),
        Column("Ground", lambda row: row.ground, left=True),
        Column("Status", lambda row: "guest" * row.guest, left=True),
        Column("Also known as", lambda row: ", ".join(row.aliases), left=True, spare=1),
    ]
    return grid(columns, rows) if rows else "No teams yet."


def history(entries: History, limit: int | None) -> str:
    title = heading(entries.team + (f" against {entries.against}" if entries.against else ""))
    if not entries:
        return f"{title}\nNo rated matches."
    columns = [
        Column("Date", lambda row: row.date, left=True),
        Column("Opponent", lambda row: row.opponent or f"({row.event})", left=True),
        Column("", lambda row: row.venue and row.venue[0].upper(), spare=1),
        Column("Result", _result, left=True, paint=by_letter),
        Column("Exp.", lambda row: row.expected and f"{row.expected:.2f}", spare=2),
        Column("Change", lambda row: signed(row.change), paint=by_sign),
        Column("Rating", lambda row: points(row.rating_after)),
        Column("Rank", lambda row: row.rank, spare=3),
    ]
    shown = entries[-limit:] if limit else entries
    won, drawn, lost = entries.record
    lines = [title, grid(columns, shown)]
    if len(shown) < len(entries):
        lines.append(f"The latest {len(shown):,} of {len(entries):,}; --all shows every one.")
    goals = f"{sum(e.goals_for or 0 for e in entries)}-{sum(e.goals_against or 0 for e in entries)}"
    has_goals = any(entry.goals_for is not None for entry in entries)
    record = f"won {won:,}, drawn {drawn:,}, lost {lost:,}"
    lines.append(f"Played {won + drawn + lost:,}: {record}{f'; goals {goals}' * has_goals}.")
    if not entries.against and (peak := entries.peak) and (low := entries.low):
        lines.append(f"Peak {points(peak[1])} on {peak[0]}; low {points(low[1])} on {low[0]}.")
        lines += filter(None, [_ranks(entries)])
        lines.append(sparkline([rating for _, rating in entries.ratings]))
    return "\n".join([*lines, *map(prose, entries.footnotes)])


def _ranks(entries: History) -> str:
    now = f"Rank {entries.rank}. " if entries.rank else ""
    if not ((best := entries.best_rank) and (worst := entries.worst_rank)):
        return now.strip()
    held = f"best rank {best[1]} on {best[0]}; worst {worst[1]} on {worst[0]}"
    released = any(entry.rank and not entry.opponent for entry in entries)
    when = "In releases" if released else "On its match days"
    return f"{now}{when} since {entries.ranks[0][0]}, {held}."


def replay(matches: Iterable[Match], ending: Callable[[], Replayed]) -> Iterator[str]:
    """The `ending` is known once the matches have all been taken."""
    results = [
        *RESULT_COLUMNS,
        Column("Home +/-", lambda row: signed(home_change(row)), paint=by_sign),
        Column("Away +/-", lambda row: signed(away_change(row)), paint=by_sign),
    ]
    rounds = [
        Column("Round", lambda row: row.round),
        Column("Leader", lambda row: row.leader, left=True),
        Column("Pts", lambda row: row.points),
        Column(
            "Biggest rise", lambda row: row.riser and f"{row.rise:+5.1f} {row.riser}", left=True
        ),
        Column(
            "Biggest fall",
            lambda row: row.faller and f"{row.fall:+5.1f} {row.faller}",
            left=True,
            spare=1,
        ),
    ]
    winner = Column("Winner's exp.", lambda row: f"{min(row.expected, 1 - row.expected):.2f}")
    journeys = [
        TEAM,
        PLAYED,
        Column("Start", lambda row: points(row.start)),
        Column("End", lambda row: points(row.end)),
        Column("+/-", lambda row: signed(row.change), paint=by_sign),
        Column("High", lambda row: points(row.high)),
        Column("Low", lambda row: points(row.low)),
    ]
    header, rule, *first = islice(lines := grid_parts(results, matches), 3)
    if not first:
        yield "No results to replay."
        return
    story = ending()
    yield from chain([heading(story.title), header, rule], first, lines)
    for title, columns, rows in (
        ("Round by round", rounds, story.rounds),
        ("Biggest upsets", [*RESULT_COLUMNS, winner], story.upsets),
        ("Teams", journeys, story.teams),
    ):
        yield from [f"\n{heading(title)}", grid(columns, rows)] if rows else ()


def what_if(result: WhatIf, top: int | None) -> str:
    shown = [row for row in result if row.rank <= (top or _WHAT_IF_TOP) or row.team in result.teams]
    parts = [f"{heading(result.title)}\n{standings_grid(shown)}"]
    for home, away in dict.fromkeys((stake.home, stake.away) for stake in result.stakes):
        columns = [
            Column("Outcome", lambda row: row.outcome, left=True),
            Column(home, lambda row: signed(row.home_change), paint=by_sign),
            Column("Rank", lambda row: row.home_rank),
            Column(away, lambda row: signed(row.away_change), paint=by_sign),
            Column("Rank", lambda row: row.away_rank),
        ]
        stakes = [stake for stake in result.stakes if (stake.home, stake.away) == (home, away)]
        parts.append(f"{heading(f'At stake in {home} v {away}')}\n{grid(columns, stakes)}")
    return "\n\n".join([*parts, "Nothing was stored."])


def reconciliation(rows: Sequence[Difference]) -> str:
    differing = [row for row in rows if not row.agrees and row.rating is not None]
    columns = [
        TEAM,
        Column("Ours", lambda row: points(row.rating)),
        Column("Published", lambda row: points(row.published)),
        Column("Difference", lambda row: signed(row.difference), paint=by_sign),
    ]
    parts = [grid(columns, rows)]
    for row in differing[:_DIFFERENCES_EXPLAINED]:
        since = f"{count(len(row.matches), 'match')} since its last dated rating"
        title = heading(f"{row.team}: {signed(row.difference)}, {since}")
        parts.append(f"{title}\n{_own_matches(row)}" if row.matches else title)
    summary = f"{sum(row.agrees for row in rows):,} of {count(len(rows), 'team')} agree."
    if len(differing) > _DIFFERENCES_EXPLAINED:
        summary += " --format json has the matches of every team that differs."
    if unknown := [row.team for row in rows if row.rating is None]:
        summary += f" Not in the ledger: {listed(unknown)}. Link a name with `ledger team alias`."
    return "\n\n".join([*parts, prose(summary)])


def _result(entry: Entry) -> str:
    score = "" if entry.goals_for is None else f" {entry.goals_for}-{entry.goals_against}"
    kicks = "lost" if entry.shootout_winner == entry.opponent else "won"
    return f"{entry.result or ''}{score}{f', {kicks} on pens' * bool(entry.shootout_winner)}"


def _own_matches(row: Difference) -> str:
    own = Column("+/-", lambda m: signed((home_change if m.home == row.team else away_change)(m)))
    return grid([*MATCH_COLUMNS, own], row.matches[-_MATCHES_EACH:])
