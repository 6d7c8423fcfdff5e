"""Putting a table in order. The simulation compiles this same code."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ledger.model import InvalidInput
from ledger.rating.compiled import compilable

_MUTUAL = ("points", "goal-difference", "goals", "away-goals")
CRITERIA = (
    "group",
    "points",
    "goal-difference",
    "goals-scored",
    "goals-conceded",
    "goal-average",
    "wins",
    "away-goals",
    "away-wins",
    "rounded-down",
    *(f"head-to-head-{measure}" for measure in _MUTUAL),
    "head-to-head-again",
    "ruling",
)
GROUP, POINTS, AVERAGE, MUTUAL_POINTS, AGAIN, RULING = map(
    CRITERIA.index,
    ("group", "points", "goal-average", "head-to-head-points", "head-to-head-again", "ruling"),
)
NOT_SPLIT = -1
BY_SCORE, HOME_ON_PENALTIES, AWAY_ON_PENALTIES, BOTH_LOST, NO_GOALS = range(5)

_OVERALL = ("goal-difference", "goals-scored")
PRESETS = {
    "goal-difference": _OVERALL,
    "head-to-head": ("head-to-head-points", "head-to-head-goal-difference", *_OVERALL),
    "goal-average": ("goal-average",),
}
_SHORT_NAMES = {
    "gd": ("goal-difference",),
    "goals": ("goals-scored",),
    "goals-for": ("goals-scored",),
    "goals-against": ("goals-conceded",),
    "head-to-head": PRESETS["head-to-head"][:2],
    "head-to-head-goals-scored": ("head-to-head-goals",),
}


class Results(NamedTuple):
    """A season's matches, with its teams numbered from 0."""

    home: list[int]
    away: list[int]
    home_goals: list[int]
    away_goals: list[int]
    decided: list[int]  # how, if the goals are level; or that they only say who won


class Totals(NamedTuple):
    points: list[float]
    scored: list[int]
    conceded: list[int]
    wins: list[int]
    away_goals: list[int]
    away_wins: list[int]
    # These two are given, not added up.
    group: list[int]  # no team ranks above one of an earlier group
    rounded_down: list[int]


class Scale(NamedTuple):
    """The points for each way that a match can end."""

    win: float
    draw: float
    loss: float
    shootout_win: float
    shootout_loss: float


def parse_tiebreak(text: str | Sequence[str]) -> tuple[str, ...]:
    """A preset, or criteria in order with commas between."""
    parts = text.split(",") if isinstance(text, str) else text
    names = [
        "-".join(part.lower().replace("_", " ").split()).replace("h2h", "head-to-head")
        for part in parts
    ]
    if isinstance(text, str) and len(names) == 1 and names[0] in PRESETS:
        return PRESETS[names[0]]
    criteria = [each for name in names if name for each in _SHORT_NAMES.get(name, (name,))]
    for name in criteria or [""]:
        if name not in (known := CRITERIA[POINTS + 1 :]):
            raise InvalidInput("no_such_tiebreak", name=name, presets=[*PRESETS], candidates=known)
    if "ruling" in criteria[:-1]:
        raise InvalidInput("ruling_not_last")
    return tuple(criteria)


@compilable
def points_for(home: int, away: int, decided: int, scale: Scale) -> tuple[float, float]:
    if home != away:
        return (scale.win, scale.loss) if home > away else (scale.loss, scale.win)
    if decided == BY_SCORE:
        return scale.draw, scale.draw
    if decided == BOTH_LOST:
        return 0, 0
    won, lost = scale.shootout_win, scale.shootout_loss
    return (won, lost) if decided == HOME_ON_PENALTIES else (lost, won)


@compilable
def add_up(
    totals: Totals, results: Results, start: int, scale: Scale, sides: tuple[bool, bool]
) -> None:
    """Add the results from `start` on to the totals, for the home sides, the away sides or both."""
    points, scored, conceded, wins = totals.points, totals.scored, totals.conceded, totals.wins
    homes, aways, decided = results.home, results.away, results.decided
    home_scores, away_scores = results.home_goals, results.away_goals
    away_total, away_wins = totals.away_goals, totals.away_wins
    at_home, on_the_road = sides
    for i in range(start, len(homes)):
        home, away, home_goals, away_goals = homes[i], aways[i], home_scores[i], away_scores[i]
        home_points, away_points = points_for(home_goals, away_goals, decided[i], scale)
        home_won, away_won = home_goals > away_goals, away_goals > home_goals
        if decided[i] == NO_GOALS:
            home_goals = away_goals = 0
        if at_home:
            points[home] += home_points
            scored[home] += home_goals
            conceded[home] += away_goals
            if home_won:
                wins[home] += 1
        if on_the_road:
            points[away] += away_points
            scored[away] += away_goals
            conceded[away] += home_goals
            away_total[away] += away_goals
            if away_won:
                wins[away] += 1
                away_wins[away] += 1


@compilable
def order_table(
    totals: Totals, results: Results, criteria: Sequence[int], scale: Scale, meetings: int
) -> tuple[list[int], list[int], list[int]]:
    """The teams in order; each team's place, from 0 and shared by teams still level; and for
    each row, the criterion that parts it from the row above.

    Head-to-head counts among teams that have all had so many `meetings` with each other.
    """
    size = len(totals.points)
    order, place, split_by = list(range(size)), [0] * size, [NOT_SPLIT] * size
    mutual, mutual_from, has_split, step = [0.0], -1, False, 0
    while step < len(criteria):
        criterion, step = criteria[step], step + 1
        if criterion == AGAIN:
            step, mutual_from = mutual_from if has_split and mutual_from >= 0 else step, -1
            continue
        if criterion >= MUTUAL_POINTS and mutual_from < 0:
            mutual = _mini_tables(results, place, scale, meetings)
            mutual_from, has_split = step - 1, False
        keyed = [(place[team], -_measure(totals, mutual, criterion, team), team) for team in order]
        keyed.sort()
        tied = False
        for row in range(size):
            level, measure, team = keyed[row]
            order[row], place[team] = team, row
            if row and keyed[row - 1][0] == level:
                if keyed[row - 1][1] == measure:
                    place[team], tied = place[order[row - 1]], True
                else:
                    split_by[row], has_split = criterion, True
        if not tied:
            break
    return order, place, split_by


@compilable
def _measure(totals: Totals, mutual: list[float], criterion: int, team: int) -> float:
    if criterion == POINTS:
        return float(totals.points[team])
    scored, conceded = totals.scored[team], totals.conceded[team]
    if criterion == AVERAGE:
        return scored / conceded if conceded else math.inf if scored else 1.0
    if criterion >= MUTUAL_POINTS:
        return mutual[4 * team + criterion - MUTUAL_POINTS]
    measures = (
        -totals.group[team],
        0,
        scored - conceded,
        scored,
        -conceded,
        0,
        totals.wins[team],
        totals.away_goals[team],
        totals.away_wins[team],
        totals.rounded_down[team],
    )
    return float(measures[criterion])


@compilable
def _mini_tables(results: Results, place: list[int], scale: Scale, meetings: int) -> list[float]:
    """Four to a team: its points, goal difference, goals and away goals against those that share
    its place."""
    size = len(place)
    mutual, members, met, counted = [0.0] * (4 * size), [0] * size, [0] * size, {-1}
    for i in range(len(results.home)):
        home, away = results.home[i], results.away[i]
        if place[home] == place[away]:
            home_goals, away_goals = results.home_goals[i], results.away_goals[i]
            home_points, away_points = points_for(home_goals, away_goals, results.decided[i], scale)
            if results.decided[i] == NO_GOALS:
                home_goals = away_goals = 0
            for team, points, scored, conceded in (
                (home, home_points, home_goals, away_goals),
                (away, away_points, away_goals, home_goals),
            ):
                mutual[4 * team] += points
                mutual[4 * team + 1] += scored - conceded
                mutual[4 * team + 2] += scored
            mutual[4 * away + 3] += away_goals
            pairing = (min(home, away) * size + max(home, away)) * meetings
            for meeting in range(pairing, pairing + meetings):
                if meeting not in counted:
                    counted.add(meeting)
                    met[place[home]] += 1
                    break
    for level in place:
        members[level] += 1
    for team, level in enumerate(place):
        if 2 * met[level] < meetings * members[level] * (members[level] - 1):
            for measure in range(4 * team, 4 * team + 4):
                mutual[measure] = 0.0
    return mutual
