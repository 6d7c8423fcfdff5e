"""Matches and receipts, for the terminal."""

from collections.abc import Iterable, Sequence
from itertools import chain

from ledger.model import Match, MatchReport, Move, Receipt
from ledger.present.figures import points, remarks, signed
from ledger.present.terminal.grid import Column, by_sign, grid, grid_parts, heading, prose
from ledger.present.words import count, group_title, setting

RESULT_COLUMNS = [
    Column("Date", lambda row: row.date, left=True),
    Column("Home", lambda row: row.home),
    Column("", lambda row: row.score.center(3)),
    Column("Away", lambda row: row.away, left=True),
]
MATCH_COLUMNS = [
    Column("Id", lambda row: row.id),
    *RESULT_COLUMNS,
    Column("Type", lambda row: row.type, left=True, spare=1),
]
_MOVERS = 4


def match_list(rows: Iterable[Match]) -> Iterable[str]:
    kinds, stages = set[tuple[str, str | None]](), set[tuple[str | None, str | None]]()

    def noted(match: Match) -> Match:
        kinds.add((match.type, match.competition))
        stages.add((match.stage, match.group))
        return match

    def is_mixed() -> bool:
        """Where the type does not tell competitions apart, their names must."""
        return len(kinds) > len({kind for kind, _ in kinds})

    def is_staged() -> bool:
        return len({stage for stage, _ in stages if stage}) > 1 or any(g for _, g in stages)

    match_id, day, *pairing, kind = MATCH_COLUMNS
    columns = [
        match_id,
        day,
        Column("Time", lambda row: row.time, left=True),
        *pairing,
        Column("Venue", lambda row: row.venue, left=True, spare=1),
        kind._replace(spare=2),
        Column("Stage", _stage, left=True, spare=3, is_wanted=is_staged),
        Column("Competition", lambda row: row.competition, left=True, spare=4, is_wanted=is_mixed),
        Column("", remarks, left=True),
    ]
    header = next(lines := grid_parts(columns, map(noted, rows)))
    return chain([header], lines) if kinds else ["No matches."]


def _stage(match: Match) -> str | None:
    if match.group:
        return group_title(match.group)
    return match.round if match.knockout and match.round else match.stage


def match_report(report: MatchReport) -> str:
    match, working = report.match, report.explanation
    kick_off = f" at {match.time}" if match.time else ""
    lines = [heading(f"Match {match.id}: {match}{kick_off}"), prose(setting(match))]
    if match.shootout_winner:
        lines.append(f"{match.shootout_winner} won the shoot-out.")
    if working is None:
        return "\n".join([*lines, f"Not rated: {report.not_rated}."])
    sums = [
        ("Rating before", *(points(side.before) for side in working.sides)),
        ("Gap", signed(working.gap), signed(-working.gap)),
        ("Expected score", *(f"{side.expected:.4f}" for side in working.sides)),
        ("Actual score", *(f"{side.actual:g}" for side in working.sides)),
        ("Coefficient (K)", *(f"{side.k:.4g}" for side in working.sides)),
        ("Change", *(signed(side.change) for side in working.sides)),
        ("Rating after", *(points(side.after) for side in working.sides)),
    ]
    columns = [
        Column("", lambda row: row[0], left=True),
        Column(match.home, lambda row: row[1]),
        Column(match.away, lambda row: row[2]),
    ]
    notes = [
        f"Change = K × (actual - expected), under {working.rules} rules.",
        *working.special_rules,
    ]
    return "\n".join([*lines, "", grid(columns, sums), "", *map(prose, notes)])


def receipt(done: Receipt) -> str:
    lines, moves = list(map(prose, done.lines)), done.moves
    if report := done.report:
        match, working = report.match, report.explanation
        lines.append(setting(match))
        if working:
            ks = " and ".join(dict.fromkeys(f"{side.k:.4g}" for side in working.sides))
            lines[-1] += f" Coefficient {ks}."
            sides = zip((match.home, match.away), working.sides)
            lines.append(_moves([Move(name, side.before, side.after) for name, side in sides]))
            lines += map(prose, working.special_rules)
        elif match.has_result:
            lines.append(f"Not rated: {report.not_rated}.")
    if report is None or _moved_later_ratings(report.match, moves):
        verb = "Rated" if done.rerated <= done.counts["added"] else "Re-rated"
        rated = f"{verb} {count(done.rerated, 'match')}." if done.rerated else ""
        if moves:
            lines += [f"{rated} Moved most:".strip(), _moves(moves[:_MOVERS])]
        elif rated:
            lines.append(f"{rated} No rating moved.")
    return "\n".join([*lines, *map(prose, done.notes)])


def _moved_later_ratings(match: Match, moves: Sequence[Move]) -> bool:
    after = {match.home: match.home_rating_after, match.away: match.away_rating_after}
    return any(move.after != after.get(move.team) for move in moves)


def _moves(moves: Sequence[Move]) -> str:
    columns = [
        Column("", lambda move: f"  {move.team}", left=True),
        Column("", lambda move: f"{points(move.before)} → {points(move.after)}"),
        Column("", lambda move: signed(move.after - move.before), paint=by_sign),
    ]
    return "\n".join([*grid_parts(columns, moves)][2:])
