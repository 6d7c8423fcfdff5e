"""Playing out the rest of a season many times."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from ledger.competition.table_rules import TableRules
from ledger.competition.tiebreak import (
    AWAY_ON_PENALTIES,
    HOME_ON_PENALTIES,
    NO_GOALS,
    Results,
    Scale,
    Totals,
    add_up,
    order_table,
)
from ledger.forecast.evaluate import Array
from ledger.forecast.link import Link, chances
from ledger.model import Outcome
from ledger.rating.compiled import as_array, as_arrays, compiled, in_parallel
from ledger.rating.formula import (
    DRAW,
    LOSS,
    UNRATED,
    WIN,
    Constants,
    is_at_home,
    rate,
    result_of,
    terms_of,
)
from ledger.rating.replay import Replay, terms_array
from ledger.rating.state import State

SCORE_SLOTS = 256  # each outcome's scores, as equally likely slots
_USUAL_GOALS = 1.5, 1.2  # home and away, for a ledger with few results
_USUAL_WEIGHT = 100  # in matches
_MATCHES_PER_BATCH = 200_000


class RestOfSeason(NamedTuple):
    """A season part played, with its teams numbered from 0."""

    results: Results  # those played, then those to come
    to_come: Sequence[Outcome]  # their scores are ignored
    totals: Totals
    replay: Replay  # of just these teams, which it numbers from 1
    has_goals: bool = True


class _Fixtures(NamedTuple):
    at_home: Any
    terms_from: Any  # where each one's rows start in `terms`
    terms: Any  # a row for each kind of fixture and each score
    slots: Any  # for each outcome's slots, a score's number
    home_goals: Any
    away_goals: Any
    has_goals: bool


def score_slots(seen: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Scores for wins, then draws, then losses, each as often as it happens in this ledger."""
    weights: dict[tuple[int, int], float] = dict(Counter(seen))
    for home, away in product(range(8), repeat=2):
        usual = math.prod(
            mean**goals * math.exp(-mean) / math.factorial(goals)
            for goals, mean in zip((home, away), _USUAL_GOALS)
        )
        weights[home, away] = weights.get((home, away), 0) + _USUAL_WEIGHT * usual
    slots = []
    for result in (WIN, DRAW, LOSS):
        scores = sorted(each for each in weights if result_of(*each) == result)
        running = np.cumsum([weights[each] for each in scores])
        middles = (np.arange(SCORE_SLOTS) + 0.5) / SCORE_SLOTS * running[-1]
        slots += [scores[i] for i in np.searchsorted(running, middles)]
    return slots


def simulate(
    season: RestOfSeason,
    table_rules: TableRules,
    link: Link,
    slots: Sequence[tuple[int, int]],
    runs: int,
    seed: int,
    progress: Callable[[int, int], None],
    threads: int | None = None,
) -> tuple[Array, Array]:
    """Each team's expected points, and its chance of each place."""
    fixtures = _fixtures(season, slots)
    size = len(season.totals.points)
    constants, start = season.replay.constants, as_arrays(season.replay.state)
    table = as_array(table_rules.criteria), Scale(*map(float, table_rules.scale))
    play = compiled(_play_seasons)
    runs = runs if season.to_come else 1
    # Batches and their seeds depend on the work alone, so any number of threads agrees.
    batch = max(1, min(_MATCHES_PER_BATCH // max(1, len(season.to_come)), 5000))

    def run_batch(first: int) -> tuple[Array, Array]:
        luck = np.random.default_rng([seed, first]).random(
            (min(batch, runs - first), len(season.to_come))
        )
        points, places = np.zeros(size), np.zeros((size, size))
        results = as_arrays(season.results)
        totals = as_arrays(season.totals._replace(points=list(map(float, season.totals.points))))
        play(constants, link, start, fixtures, results, totals, table, luck, points, places)
        return points, places

    points, places = np.zeros(size), np.zeros((size, size))
    batches = in_parallel(run_batch, range(0, runs, batch), threads)
    for number, (more_points, more_places) in enumerate(batches, 1):
        points += more_points
        places += more_places
        progress(min(number * batch, runs), runs)
    return points / runs, places / runs


def _fixtures(season: RestOfSeason, slots: Sequence[tuple[int, int]]) -> _Fixtures:
    to_come, rules = season.to_come, season.replay.rules
    if not season.has_goals:
        slots = [(int(home > away), int(away > home)) for home, away in slots]
    scores = sorted(set(slots))
    kinds = list(dict.fromkeys(to_come)) or [Outcome(0, 0, rules.default_type)]
    played = (kind._replace(home_score=h, away_score=a) for kind in kinds for h, a in scores)
    return _Fixtures(
        at_home=as_array([is_at_home(rules, each) for each in to_come], float),
        terms_from=as_array([kinds.index(each) * len(scores) for each in to_come], int),
        terms=terms_array(terms_of(rules, outcome) for outcome in played),
        slots=as_array([scores.index(each) for each in slots]),
        home_goals=as_array([home for home, _ in scores]),
        away_goals=as_array([away for _, away in scores]),
        has_goals=season.has_goals,
    )


def _play_seasons(
    constants: Constants,
    link: Link,
    start: State,
    fixtures: _Fixtures,
    results: Results,
    totals: Totals,
    table: tuple[Any, Scale],
    luck: Array,
    points: Array,
    places: Array,
) -> None:
    criteria, scale = table
    first = len(results.home) - luck.shape[1]
    for draws in luck:
        rating, peak, record = start.rating.copy(), start.peak.copy(), start.record.copy()
        for i, draw in enumerate(draws):
            home, away = results.home[first + i] + 1, results.away[first + i] + 1
            win, level, loss = chances(
                link, (rating[home] - rating[away]) * constants.slope, fixtures.at_home[i]
            )
            # One random number picks the outcome, and where it falls within that picks the score.
            result = int(draw >= win) + int(draw >= win + level)
            within = (draw - (0.0, win, win + level)[result]) / (win, level, loss)[result]
            score = fixtures.slots[
                result * SCORE_SLOTS + min(int(within * SCORE_SLOTS), SCORE_SLOTS - 1)
            ]
            results.home_goals[first + i] = fixtures.home_goals[score]
            results.away_goals[first + i] = fixtures.away_goals[score]
            # Only a draw looks at this, and only rules with points for shoot-outs feel it.
            by_home = int(within * 2 * SCORE_SLOTS) % 2 == 0
            results.decided[first + i] = HOME_ON_PENALTIES if by_home else AWAY_ON_PENALTIES
            if result != DRAW and not fixtures.has_goals:
                results.decided[first + i] = NO_GOALS

            terms = fixtures.terms[fixtures.terms_from[i] + score]
            if terms.result != UNRATED:
                rate(constants, rating, peak, record, start.released_rank, home, away, terms)

        final = Totals(
            points=totals.points.copy(),
            scored=totals.scored.copy(),
            conceded=totals.conceded.copy(),
            wins=totals.wins.copy(),
            away_goals=totals.away_goals.copy(),
            away_wins=totals.away_wins.copy(),
            group=totals.group,
            rounded_down=totals.rounded_down,
        )
        add_up(final, results, first, scale, (True, True))
        _, place, _ = order_table(final, results, criteria, scale, 0)
        sharing = [0] * len(place)
        for each in place:
            sharing[each] += 1
        for team, each in enumerate(place):
            points[team] += final.points[team]
            for row in range(each, each + sharing[each]):
                places[team, row] += 1 / sharing[each]
