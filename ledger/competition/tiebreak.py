"""Putting a table in order. The simulation compiles this same code."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ledger.rating.compiled import inlined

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
_MINI_TABLE = len(_MUTUAL) + 1  # figures for a team: those, and the meetings that it has had
NOT_SPLIT = -1
_FEW = 50  # teams
BY_SCORE, HOME_ON_PENALTIES, AWAY_ON_PENALTIES, BOTH_LOST, NO_GOALS = range(5)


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


class Ranking(NamedTuple):
    """What `order_table` fills in, and the room that it works in."""

    order: list[int]
    place: list[int]  # by team: from 0, and shared by teams still level
    split_by: list[int]  # by row: the criterion that parts it from the row above
    ends: list[int]  # for the first row of those that share a place, the row after the last
    measure: list[float]
    mutual: list[float]
    due: list[int]  # by match: whether it is one of its pair's `meetings`
    meetings: int


@inlined
def points_for(home: int, away: int, decided: int, scale: Scale) -> tuple[float, float]:
    if home != away:
        return (scale.win, scale.loss) if home > away else (scale.loss, scale.win)
    if decided == BY_SCORE:
        return scale.draw, scale.draw
    if decided == BOTH_LOST:
        return 0, 0
    won, lost = scale.shootout_win, scale.shootout_loss
    return (won, lost) if decided == HOME_ON_PENALTIES else (lost, won)


@inlined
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


def blank_ranking(size: int, results: Results | None = None, meetings: int = 0) -> Ranking:
    """Head-to-head is to count among teams whose `results` hold so many `meetings` of each pair."""
    met, due = Counter[frozenset[int]](), []
    for pair in map(frozenset, zip(results.home, results.away)) if results and meetings else ():
        met[pair] += 1
        due.append(int(met[pair] <= meetings))
    rows = ([0] * size for _ in range(4))
    return Ranking._make([*rows, [0.0] * size, [0.0] * (_MINI_TABLE * size), due, meetings])


@inlined
def order_table(
    totals: Totals, results: Results, criteria: Sequence[int], scale: Scale, ranking: Ranking
) -> None:
    order, place, split_by, ends, measure, mutual, _, _ = ranking
    size = len(order)
    for team in range(size):
        order[team], place[team], split_by[team], ends[team] = team, 0, NOT_SPLIT, size
    mutual_from, has_split, is_level, step = -1, False, size > 1, 0
    while is_level and step < len(criteria):
        criterion, step = criteria[step], step + 1
        if criterion == AGAIN:
            step, mutual_from = mutual_from if has_split and mutual_from >= 0 else step, -1
            continue
        if criterion >= MUTUAL_POINTS and mutual_from < 0:
            _make_mini_tables(ranking, results, scale)
            mutual_from, has_split = step - 1, False
        is_level, end = False, 0
        while end < size:
            top, end = end, ends[end]
            if end - top == 1:
                continue
            for row in range(top, end):
                measure[order[row]] = _measure(totals, mutual, criterion, order[row])
            _sort_rows(order, measure, top, end)
            for row in range(top + 1, end):
                if measure[order[row]] == measure[order[top]]:
                    is_level = True
                else:
                    ends[top], top, split_by[row], has_split = row, row, criterion, True
                place[order[row]] = top
            ends[top] = end


@inlined
def _sort_rows(order: list[int], measure: list[float], top: int, end: int) -> None:
    """The highest first, by Shell's method. Compiled, the library's sort of so few teams would
    take most of a simulation's time."""
    gap = end - top
    while gap > 1:
        gap = gap // 3 | 1 if end - top > _FEW else 1
        for row in range(top + gap, end):
            team, its = order[row], measure[order[row]]
            while row - gap >= top:
                above = order[row - gap]
                if measure[above] > its or (measure[above] == its and above < team):
                    break
                order[row], row = above, row - gap
            order[row] = team


@inlined
def _measure(totals: Totals, mutual: list[float], criterion: int, team: int) -> float:
    if criterion == POINTS:
        return float(totals.points[team])
    scored, conceded = totals.scored[team], totals.conceded[team]
    if criterion == AVERAGE:
        return scored / conceded if conceded else math.inf if scored else 1.0
    if criterion >= MUTUAL_POINTS:
        return mutual[_MINI_TABLE * team + criterion - MUTUAL_POINTS]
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


@inlined
def _make_mini_tables(ranking: Ranking, results: Results, scale: Scale) -> None:
    """Each team's record against those that share its place."""
    order, place, _, ends, _, mutual, due, meetings = ranking
    for cell in range(len(mutual)):
        mutual[cell] = 0.0
    for i in range(len(results.home)):
        home, away = results.home[i], results.away[i]
        if place[home] == place[away]:
            home_goals, away_goals = results.home_goals[i], results.away_goals[i]
            home_points, away_points = points_for(home_goals, away_goals, results.decided[i], scale)
            if results.decided[i] == NO_GOALS:
                home_goals = away_goals = 0
            for team, points, scored, conceded, scored_away in (
                (home, home_points, home_goals, away_goals, 0),
                (away, away_points, away_goals, home_goals, away_goals),
            ):
                mutual[_MINI_TABLE * team] += points
                mutual[_MINI_TABLE * team + 1] += scored - conceded
                mutual[_MINI_TABLE * team + 2] += scored
                mutual[_MINI_TABLE * team + 3] += scored_away
                mutual[_MINI_TABLE * team + 4] += due[i] if meetings else 0
    end = 0
    while meetings and end < len(order):
        top, end, met = end, ends[end], 0.0
        for row in range(top, end):
            met += mutual[_MINI_TABLE * order[row] + 4]
        for row in range(top, end if met < meetings * (end - top) * (end - top - 1) else top):
            for cell in range(_MINI_TABLE * order[row], _MINI_TABLE * (order[row] + 1)):
                mutual[cell] = 0.0
