"""The walk-forward test: each match is forecast from earlier days alone, then scored."""

from bisect import bisect_left
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ledger.forecast.link import chances, fit_recent
from ledger.model import OUTCOMES
from ledger.rating.compiled import compilable, compiled
from ledger.rating.formula import DRAW, LOSS, WIN, is_at_home, result_of, slope_of
from ledger.rating.loop import Schedule
from ledger.rating.replay import CompiledReplay, Feed
from ledger.rating.rulebook import Rulebook
from ledger.rating.rules import Rules
from ledger.rating.state import Roster
from ledger.values.dates import BEGINNING, END, shift

Array = NDArray[Any]

_BANDS = 10


class Band(NamedTuple):
    """Of the matches given about this chance of an outcome, how many had it."""

    outcome: str
    low: float
    high: float
    matches: int
    forecast: float
    observed: float


class Evaluation(NamedTuple):
    rules: str
    matches: int
    rps: float
    log_loss: float
    accuracy: float
    calibration: list[Band]


class RatedMatches:
    """A ledger's rated matches, ready to be replayed under many rules."""

    def __init__(self, feed: Feed, roster: Roster, rules: Rulebook) -> None:
        schedule: Any = Schedule._make(np.asarray(column, int) for column in feed.schedule)
        self.feed, self.roster, self._rules = feed._replace(schedule=schedule), roster, rules
        # Which matches are rated depends on the facts, not on the rules.
        expected = CompiledReplay(rules, roster).run(self.feed).expected
        skipped = np.isnan(expected)
        self._rated: Array | slice = np.flatnonzero(~skipped) if skipped.any() else slice(None)
        kinds, outcomes = np.asarray(self.feed.schedule.outcome)[self._rated], self.feed.outcomes
        self.dates: list[str] = np.array(feed.dates, object)[self._rated].tolist()
        game = rules.on(END)  # whether it has draws and a home side is a fact, whatever rates it
        self.at_home = np.array([is_at_home(game, each) for each in outcomes], int)[kinds]
        self.drawn = game.draws
        results = [result_of(each.home_score, each.away_score) for each in outcomes]
        self.results = np.array(results, int)[kinds]

    def before(self, day: str) -> "RatedMatches":
        return RatedMatches(self.feed.between(BEGINNING, shift(day, -1)), self.roster, self._rules)

    def position(self, day: str) -> int:
        return bisect_left(self.dates, day)

    def gaps(self, rules: Rules | Rulebook, terms: Array | None = None) -> Array:
        """The rating gap before each match, in the units of its day's rules."""
        replay = CompiledReplay(rules, self.roster)
        trace = replay.run(self.feed, terms=terms)
        gaps: Array = np.subtract(trace.home_before, trace.away_before)[self._rated]
        eras = replay.rulebook.by_start
        ends = [*map(self.position, eras), len(gaps)]
        for its, (first, last) in zip(eras.values(), pairwise(ends)):
            gaps[first:last] *= slope_of(its)
        return gaps

    def forecasts(self, rules: Rules | Rulebook, start: int) -> Array:
        """A row of three chances for each match from `start` on."""
        found, starts = np.empty((len(self.dates) - start, 3)), self._day_starts(start)
        walk = compiled(_walk_forward)
        walk(self.gaps(rules), self.at_home, self.results, self.drawn, starts, found)
        return found

    def base_rates(self, start: int) -> Array:
        """The same from how often each outcome had come up, knowing nothing of the teams."""
        seen = np.vstack([np.zeros(3), np.eye(3)[self.results].cumsum(axis=0)])
        seen += (1, self.drawn, 1)
        earlier = seen[self._day_starts(start)]
        return np.asarray(earlier / earlier.sum(axis=1, keepdims=True))

    def _day_starts(self, start: int) -> Array:
        firsts = {day: self.position(day) for day in set(self.dates[start:])}
        return np.array([firsts[day] for day in self.dates[start:]], int)


def _walk_forward(
    gaps: Any,
    at_home: Any,
    results: Any,
    drawn: bool,
    day_starts: Array,
    found: Array,
) -> None:
    start, link = len(gaps) - len(found), fit_recent(gaps, at_home, results, day_starts[0], drawn)
    for i in range(len(found)):
        if i and day_starts[i] != day_starts[i - 1]:
            link = fit_recent(gaps, at_home, results, day_starts[i], drawn)
        found[i, WIN], found[i, DRAW], found[i, LOSS] = chances(
            link, gaps[start + i], at_home[start + i]
        )


@compilable
def ranked_probability_score(home_win: Any, away_win: Any, result: Any) -> Any:
    """For one forecast or an array of them. 0 is perfect; a near miss costs less than a far one."""
    return ((home_win - (result == WIN)) ** 2 + (away_win - (result == LOSS)) ** 2) / 2


def score(name: str, forecasts: Array, results: Array) -> Evaluation:
    given = forecasts[np.arange(len(results)), results]
    return Evaluation(
        name,
        len(results),
        float(ranked_probability_score(forecasts[:, WIN], forecasts[:, LOSS], results).mean()),
        float(-np.log(np.maximum(given, 1e-15)).mean()),
        float((forecasts.argmax(axis=1) == results).mean()),
        _calibration(forecasts, results),
    )


def _calibration(forecasts: Array, results: Array) -> list[Band]:
    bands = []
    for result, outcome in enumerate(OUTCOMES):
        chance = forecasts[:, result]
        band_of = np.minimum((chance * _BANDS).astype(int), _BANDS - 1)
        for band in np.unique(band_of).tolist():
            inside = band_of == band
            means = float(chance[inside].mean()), float((results[inside] == result).mean())
            bands.append(
                Band(outcome, band / _BANDS, (band + 1) / _BANDS, int(inside.sum()), *means)
            )
    return bands
