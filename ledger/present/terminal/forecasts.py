"""Predictions, evaluations, tunings and simulations, for the terminal."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ledger.model import Message, Outlook, PastForecast, Prediction, Predictions, Simulation
from ledger.present.figures import percent, points, signed
from ledger.present.terminal.grid import Column, by_sign, grid, grid_parts, heading, prose
from ledger.present.words import count, short_round
from ledger.rating.rules import Rules

if TYPE_CHECKING:
    from ledger.forecast.evaluate import Evaluation
    from ledger.forecast.tune import Tuning

_PLACES_ACROSS = 12
_ROUNDS_ACROSS = 6
_BASES = {"tiers": Message("basis_tiers"), "guess": Message("basis_guess")}
_TEAM = Column("Team", lambda row: row.team, left=True)
_GROUP = Column("Group", lambda row: row.group, left=True)
_POINTS = [
    Column("Pts", lambda row: row.points),
    Column("Expected", lambda row: f"{row.expected_points:.1f}"),
]


def prediction(row: Prediction) -> str:
    outcomes = [
        (f"{row.home} win", row.home_win, row.home_change_if_win, row.away_change_if_loss),
        ("Draw", row.draw, row.home_change_if_draw, row.away_change_if_draw),
        (f"{row.away} win", row.away_win, row.home_change_if_loss, row.away_change_if_win),
    ]
    outcomes = outcomes if row.draw else outcomes[::2]
    columns = [
        Column("Outcome", lambda outcome: outcome[0], left=True),
        Column("Chance", lambda outcome: percent(outcome[1])),
        Column(row.home, lambda outcome: signed(outcome[2]), paint=by_sign),
        Column(row.away, lambda outcome: signed(outcome[3]), paint=by_sign),
    ]
    title = f"{row.home} ({points(row.home_rating)}) v {row.away} ({points(row.away_rating)})"
    title += f", as {row.type}"
    lines = [heading(title), grid(columns, outcomes)]
    if row.scores:
        lines.append(f"Expected goals: {row.home_goals:.2f} to {row.away_goals:.2f}.")
        lines.append(f"Likeliest scores: {', '.join(map(str, row.scores[:4]))}.")
    if (chance := row.home_advances) is not None:
        lines.append(
            f"To go through: {row.home} {percent(chance)}, {row.away} {percent(1 - chance)}."
        )
    lines += [prose(str(_BASES[row.basis]))] if row.basis in _BASES else []
    footer = f"Expected score for {row.home}, by the ratings: {row.expected:.4f}."
    footer += " The rating at stake is for the narrowest win."
    footer += " The ratings are after the step into a new season." * row.new_season
    return "\n".join([*lines, prose(footer)])


_CHANCES = (
    Column("Date", lambda row: row.date, left=True),
    Column("Home", lambda row: row.home),
    Column("Win", lambda row: percent(row.home_win)),
    Column("Draw", lambda row: percent(row.draw) if row.draw else ""),
    Column("Loss", lambda row: percent(row.away_win)),
    Column("Away", lambda row: row.away, left=True),
)


def fixtures(rows: Predictions) -> str:
    columns = [
        *_CHANCES,
        Column("Goals", _goals, spare=1),
        Column("Through", lambda row: _chance(row.home_advances)),
        Column("Type", lambda row: None if row.type == "league" else row.type, left=True, spare=2),
    ]
    nothing = "No fixtures are stored. Name two teams to predict a match."
    return "\n".join([grid(columns, rows)] * bool(rows) + list(map(prose, rows.notes))) or nothing


def past_forecasts(rows: Iterable[PastForecast]) -> Iterable[str]:
    columns = [
        *_CHANCES,
        Column(
            "Result",
            lambda r: r.result if r.home_score is None else f"{r.home_score}-{r.away_score}",
        ),
        Column("Model", lambda row: row.model, left=True, spare=1),
    ]
    return grid_parts(columns, rows)


def _goals(row: Prediction) -> str:
    return "" if row.home_goals is None else f"{row.home_goals:.1f}-{row.away_goals:.1f}"


def _chance(chance: float | None) -> str:
    return "" if chance is None else percent(chance) if chance else "."


def evaluation(rows: "Sequence[Evaluation]") -> str:
    bands = [
        Column("Outcome", lambda band: band.outcome, left=True),
        Column("Given", lambda band: f"{band.low:.0%} to {band.high:.0%}"),
        Column("Matches", lambda band: f"{band.matches:,}"),
        Column("Forecast", lambda band: f"{band.forecast:.1%}"),
        Column("Happened", lambda band: f"{band.observed:.1%}"),
    ]
    calibrations = (
        f"{heading(f'Calibration: {row.rules}')}\n{grid(bands, row.calibration)}"
        for row in rows[:-1]
    )
    scores = f"{heading('Each match forecast from earlier days only')}\n{_scores(rows)}"
    return "\n\n".join([scores, *calibrations])


def tuning(result: "Tuning", current: Rules, applied: bool) -> str:
    before, after = current.settings(), result.rules.settings()
    changed = (key for key in after if key != "name" and after[key] != before[key])
    changes = [
        str(Message("setting_changed", field=k, before=before[k], after=after[k])) for k in changed
    ]
    verdict = (
        f"Gain {result.gain:+.4f} in RPS, with a standard error of {result.standard_error:.4f}: "
    )
    verdict += "a real gain." if result.real_gain else "no real gain."
    advice = (
        " Add --apply to store these rules." if result.real_gain else " Keep the current rules."
    )
    matches = count(result.searched_matches, "match")
    searched = heading(f"Best of {result.candidates} rule sets on {matches} before {result.split}")
    tested = heading("On the later matches, which the search never saw")
    scores = _scores(
        [result.current._replace(rules="current"), result.tuned._replace(rules="tuned")]
    )
    ending = prose(verdict if applied else verdict + advice)
    return "\n".join([searched, *(changes or ["  the current rules"]), "", tested, scores, ending])


def simulation(rows: Simulation) -> str:
    listed, parts = [row for row in rows if row.positions], []
    has_groups = any(row.group for row in rows)
    if rows.is_league:
        parts.append(grid(_league_columns(rows, has_groups), listed))
    if any(row.reaches for row in rows):
        parts.append(_rounds(rows))
    if not any(0 < chance < 1 for row in listed for chance in row.positions):
        listed = []
    elif has_groups:
        listed.sort(key=lambda row: (len(row.group or ""), row.group, -row.expected_points))
    size = max((len(row.positions) for row in listed), default=0)
    expected = [] if rows.is_league else _POINTS
    for first in range(0, size, _PLACES_ACROSS):
        places = range(first, min(first + _PLACES_ACROSS, size))
        possible = [row for row in listed if any(row.positions[first : places.stop])]
        title = heading(f"Chance of each place, {places[0] + 1} to {places[-1] + 1} (%)")
        columns = [_GROUP, _TEAM, *expected * has_groups, *map(_place, places)]
        parts.append(f"{title}\n{grid(columns, possible)}")
    return "\n\n".join([f"{heading(rows.title)}\n{parts[0]}", *parts[1:], *map(prose, rows.notes)])


def _league_columns(rows: Simulation, has_groups: bool) -> list[Column]:
    ends = [
        Column(f"Top {rows.top}", lambda row: percent(row.top), spare=1),
        Column(f"Bottom {rows.bottom}", lambda row: percent(row.bottom), spare=1),
    ]
    size = max(len(row.positions) for row in rows)
    ends = [column for column, places in zip(ends, (rows.top, rows.bottom)) if places < size]
    return [
        _GROUP,
        _TEAM,
        *_POINTS,
        Column("Range", lambda row: f"{row.points_low}-{row.points_high}", spare=2),
        Column(
            "First" if has_groups and rows[0].champion is None else "Title",
            lambda row: percent(row.title),
        ),
        *ends,
        Column("Up", lambda row: None if row.promoted is None else percent(row.promoted)),
        Column("Down", lambda row: None if row.relegated is None else percent(row.relegated)),
    ]


def _rounds(rows: Simulation) -> str:
    """The teams that can still win or, once it is won, all that played; and the last rounds."""
    names = list(rows[0].reaches)
    playing = [row for row in rows if any(row.reaches.values())]
    if any(0 < chance < 1 for row in rows for chance in (*row.reaches.values(), row.champion or 0)):
        names = [name for name in names if any(0 < row.reaches[name] < 1 for row in rows)]
        playing = [row for row in playing if row.champion or any(map(row.reaches.get, names))]
    columns = [
        Column(short_round(name), partial(_reaching, name), spare=len(names) - i)
        for i, name in enumerate(names[-_ROUNDS_ACROSS:])
    ]
    title = (
        heading("Chance of reaching each round of the play-offs") + "\n" if rows.is_league else ""
    )
    winner = Column("Winner", lambda row: _chance(row.champion))
    return title + grid([_TEAM, *columns, winner], playing)


def _reaching(name: str, row: Outlook) -> str:
    return _chance(row.reaches[name])


def _place(place: int) -> Column:
    def text(row: Outlook) -> str:
        chance = sum(row.positions[place : place + 1])
        if 0 < chance < 0.005 or 0.995 <= chance < 1:
            return "<1" if chance < 0.5 else ">99"
        return f"{100 * chance:.0f}" if chance else "."

    return Column(str(place + 1), text)


def _scores(rows: "Sequence[Evaluation]") -> str:
    columns = [
        Column("Forecast by", lambda row: row.rules, left=True),
        Column("Matches", lambda row: f"{row.matches:,}"),
        Column("RPS", lambda row: f"{row.rps:.4f}"),
        Column("Log loss", lambda row: f"{row.log_loss:.4f}"),
        Column("Accuracy", lambda row: f"{row.accuracy:.1%}"),
    ]
    note = "RPS is the ranked probability score. Lower is better, as for log loss."
    return f"{grid(columns, rows)}\n{note}"
