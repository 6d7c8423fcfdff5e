"""Predictions, evaluations, tunings and simulations, for the terminal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ledger.model import Message, Outlook, Prediction, Simulation
from ledger.present.figures import percent, points, signed
from ledger.present.terminal.grid import Column, by_sign, grid, heading, prose
from ledger.present.words import count
from ledger.rating.rules import Rules

if TYPE_CHECKING:
    from ledger.forecast.evaluate import Evaluation
    from ledger.forecast.tune import Tuning

_PLACES_ACROSS = 12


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
    footer = f"Expected score for {row.home}: {row.expected:.4f}."
    footer += " The rating at stake is for a one-goal margin."
    footer += " The ratings are after the step into a new season." * row.new_season
    return f"{heading(title)}\n{grid(columns, outcomes)}\n{prose(footer)}"


def fixtures(rows: Sequence[Prediction]) -> str:
    columns = [
        Column("Date", lambda row: row.date, left=True),
        Column("Home", lambda row: row.home),
        Column("Win", lambda row: percent(row.home_win)),
        Column("Draw", lambda row: percent(row.draw) if row.draw else ""),
        Column("Loss", lambda row: percent(row.away_win)),
        Column("Away", lambda row: row.away, left=True),
        Column("Type", lambda row: row.type, left=True),
        Column("Exp.", lambda row: f"{row.expected:.2f}", spare=1),
    ]
    nothing = "No fixtures are stored. Name two teams to predict a match."
    return grid(columns, rows) if rows else nothing


def evaluation(rows: "Sequence[Evaluation]") -> str:
    bands = [
        Column("Outcome", lambda band: band.outcome, left=True),
        Column("Given", lambda band: f"{band.low:.0%} to {band.high:.0%}"),
        Column("Matches", lambda band: f"{band.matches:,}"),
        Column("Forecast", lambda band: f"{band.forecast:.1%}"),
        Column("Happened", lambda band: f"{band.observed:.1%}"),
    ]
    calibrations = (
        f"{heading(f'Calibration under {row.rules}')}\n{grid(bands, row.calibration)}"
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
    team = Column("Team", lambda row: row.team, left=True)
    summary = [
        team,
        Column("Pts", lambda row: row.points),
        Column("Expected", lambda row: f"{row.expected_points:.1f}"),
        Column("Title", lambda row: percent(row.title)),
        Column(f"Top {rows.top}", lambda row: percent(row.top)),
        Column(f"Bottom {rows.bottom}", lambda row: percent(row.bottom)),
    ]
    parts = [f"{heading(rows.title)}\n{grid(summary, rows)}"]
    for first in range(0, len(rows), _PLACES_ACROSS):
        places = range(first, min(first + _PLACES_ACROSS, len(rows)))
        possible = [row for row in rows if any(row.positions[place] for place in places)]
        title = heading(f"Chance of each place, {places[0] + 1} to {places[-1] + 1} (%)")
        parts.append(f"{title}\n{grid([team, *map(_place, places)], possible)}")
    return "\n\n".join([*parts, *map(prose, rows.notes)])


def _place(place: int) -> Column:
    def text(row: Outlook) -> str:
        chance = row.positions[place]
        return "." if not chance else "<1" if chance < 0.005 else f"{100 * chance:.0f}"

    return Column(str(place + 1), text)


def _scores(rows: "Sequence[Evaluation]") -> str:
    columns = [
        Column("Rules", lambda row: row.rules, left=True),
        Column("Matches", lambda row: f"{row.matches:,}"),
        Column("RPS", lambda row: f"{row.rps:.4f}"),
        Column("Log loss", lambda row: f"{row.log_loss:.4f}"),
        Column("Accuracy", lambda row: f"{row.accuracy:.1%}"),
    ]
    note = "RPS is the ranked probability score. Lower is better, as for log loss."
    return f"{grid(columns, rows)}\n{note}"
