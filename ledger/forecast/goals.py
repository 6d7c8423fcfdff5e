"""The goals model learning from results: an extended Kalman filter, with one step a match."""

import math
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from ledger.forecast.arrivals import (
    is_new_season,
    on_arrival,
    season_before,
    standard_of,
    takes_turns,
)
from ledger.forecast.beliefs import HABITS, Beliefs, Habits, resumed
from ledger.model import Outcome
from ledger.rating.compiled import as_array, as_arrays, compilable, compiled, inlined
from ledger.rating.feed import Feed
from ledger.rating.formula import is_at_home, is_in_league, slope_of
from ledger.rating.loop import Schedule
from ledger.rating.pools import connect
from ledger.rating.rulebook import Rulebook
from ledger.rating.state import Divisions, Roster
from ledger.values.dates import BEGINNING, day_number

_FREAK = 4.0  # goals more than expected
_WIDEST = 2.5  # the most that a given rating makes a team stronger or weaker than the rest


class Scores(NamedTuple):
    """What the model asks about outcomes, a column for each field."""

    home: Sequence[int]
    away: Sequence[int]
    at_home: Sequence[int]
    in_league: Sequence[int]
    counts: Sequence[int]


def scores_of(rules: Rulebook, outcomes: Sequence[Outcome]) -> Scores:
    game = rules.on(BEGINNING)
    return Scores(
        [each.home_score for each in outcomes],
        [each.away_score for each in outcomes],
        [int(is_at_home(game, each)) for each in outcomes],
        [int(is_in_league(game, each)) for each in outcomes],
        [int(not (each.unrated or each.no_goals or each.awarded)) for each in outcomes],
    )


class Learner:
    """Beliefs moving forward through time."""

    def __init__(
        self, rules: Rulebook, roster: Roster, saved: Beliefs | None = None, habits: Habits = HABITS
    ) -> None:
        self.rules, self.divisions, self.habits = rules, roster.divisions, habits
        self.known = known = resumed(saved, roster, habits)
        for team, day in enumerate(known.last_day):
            if not (day or known.dated[team]):
                known.strength[team], known.strength_doubt[team] = 0.0, math.inf
        for team, rating in roster.start_ratings.items():
            if not (known.last_day[team] or known.dated[team]):
                known.strength[team] = self._strength_for(rating, BEGINNING)
                known.strength_doubt[team] = habits.rating_doubt

    def run(self, feed: Feed) -> None:
        days, done = array("q"), 0
        for day, size in Counter(feed.dates).items():
            days += array("q", [day_number(day)]) * size
        advance = self._loop(feed.schedule, scores_of(self.rules, feed.outcomes), days)
        for day, given in groupby(feed.dated, attrgetter("date")):
            start, done = done, bisect_left(feed.dates, day)
            advance(start, done)
            self._heed({e.team: e.rating for e in given if e.rating is not None}, day)
        advance(done, len(days))

    def _loop(self, schedule: Schedule, scores: Scores, days: Sequence[int]) -> partial[None]:
        return partial(learn, self.habits, self.known, self.divisions, schedule, scores, days)

    def _heed(self, ratings: Mapping[int, float], day: str) -> None:
        """Given ratings fill in what results have not told."""
        known, sure = self.known, self.habits.rating_doubt
        given = {team: self._strength_for(rating, day) for team, rating in ratings.items()}
        doubts = {t: known.strength_doubt[t] if known.last_day[t] else math.inf for t in given}
        # The two scales are set level by the teams that are on both.
        weights = {team: sure / (sure + doubts[team]) for team in given}
        offset = math.fsum(weights[t] * (known.strength[t] - given[t]) for t in given)
        offset /= 1 + math.fsum(weights.values())
        for team in (team for team in given if doubts[team] > sure):
            share = 1 - sure / doubts[team]
            known.strength[team] += share * (given[team] + offset - known.strength[team])
            known.strength_doubt[team], known.dated[team] = sure, 1

    def _strength_for(self, rating: float, day: str) -> float:
        rules = self.rules.on(day)
        strength = self.habits.rating_worth * (rating - rules.initial_rating) * slope_of(rules)
        return min(max(strength, -_WIDEST), _WIDEST)


class CompiledLearner(Learner):
    """The same on arrays, for bulk work. `loop` takes `more`, and then `learn`'s arguments."""

    def __init__(self, learner: Learner, loop: Any = None, *more: object) -> None:
        self.rules, self.habits, self._more = learner.rules, learner.habits, more
        self.known, self.divisions = as_arrays(learner.known), as_arrays(learner.divisions)
        self._compiled: Any = compiled(loop or learn)

    def _loop(self, schedule: Schedule, scores: Scores, days: Sequence[int]) -> partial[None]:
        facts = as_arrays(schedule), as_arrays(scores), as_array(days)
        return partial(self._compiled, *self._more, self.habits, self.known, self.divisions, *facts)


@compilable
def learn(
    habits: Habits,
    known: Beliefs,
    divisions: Divisions,
    schedule: Schedule,
    scores: Scores,
    days: Sequence[int],
    start: int,
    stop: int,
) -> None:
    """Take in the matches from `start` up to `stop`."""
    strength, openness, last_day = known.strength, known.openness, known.last_day
    strength_doubt, openness_doubt = known.strength_doubt, known.openness_doubt
    scoring, scoring_doubt = known.scoring[0], known.scoring_doubt[0]
    advantage, advantage_doubt, today = known.advantage[0], known.advantage_doubt[0], known.day[0]
    homes, aways, outcomes, seasons = (
        schedule.home,
        schedule.away,
        schedule.outcome,
        schedule.season,
    )
    home_scores, away_scores, at_homes, in_league, counts = scores
    competition_of, season_of = divisions.competition, known.season
    for i in range(start, stop):
        home, away, outcome, day = homes[i], aways[i], outcomes[i], days[i]
        if not counts[outcome]:
            continue
        season = seasons[i] if in_league[outcome] and competition_of[seasons[i]] else 0
        home_strength, home_openness, home_doubt, home_openness_doubt = on_arrival(
            habits, known, divisions, home, away, season, day
        )
        away_strength, away_openness, away_doubt, away_openness_doubt = on_arrival(
            habits, known, divisions, away, home, season, day
        )
        if season:
            if season_of[home] != season or season_of[away] != season:
                _enter(habits, known, divisions, home, season, day)
                _enter(habits, known, divisions, away, season, day)
            known.closed[season] = day
            known.appearances[season] += 2
            known.strength_sum[season] += home_strength + away_strength
            known.square_sum[season] += (
                home_strength * home_strength + away_strength * away_strength
            )
            known.openness_sum[season] += home_openness + away_openness
        elif season_of[home] and season_of[away]:
            connect(known.pool, competition_of[season_of[home]], competition_of[season_of[away]])
        if day != today:
            gone, today = day - today if today else 0, day
            scoring_doubt += gone * habits.scoring_drift
            advantage_doubt += gone * habits.advantage_drift

        at_home = at_homes[outcome]
        lead_pull, level_pull, lead_bend, level_bend = _surprise(
            home_strength - away_strength + at_home * advantage,
            scoring + home_openness + away_openness,
            home_doubt + away_doubt + at_home * advantage_doubt,
            scoring_doubt + home_openness_doubt + away_openness_doubt,
            home_scores[outcome],
            away_scores[outcome],
        )
        strength[home] = home_strength + home_doubt * lead_pull
        strength[away] = away_strength - away_doubt * lead_pull
        openness[home] = home_openness + home_openness_doubt * level_pull
        openness[away] = away_openness + away_openness_doubt * level_pull
        scoring += scoring_doubt * level_pull
        advantage += at_home * advantage_doubt * lead_pull
        strength_doubt[home] = home_doubt * (1.0 - home_doubt * lead_bend)
        strength_doubt[away] = away_doubt * (1.0 - away_doubt * lead_bend)
        openness_doubt[home] = home_openness_doubt * (1.0 - home_openness_doubt * level_bend)
        openness_doubt[away] = away_openness_doubt * (1.0 - away_openness_doubt * level_bend)
        scoring_doubt *= 1.0 - scoring_doubt * level_bend
        advantage_doubt *= 1.0 - at_home * advantage_doubt * lead_bend
        last_day[home] = last_day[away] = day
    known.scoring[0], known.scoring_doubt[0], known.day[0] = scoring, scoring_doubt, today
    known.advantage[0], known.advantage_doubt[0] = advantage, advantage_doubt


@inlined
def _surprise(
    lead: float, level: float, lead_doubt: float, level_doubt: float, home: int, away: int
) -> tuple[float, float, float, float]:
    """How far a score moves the lead and the level of scoring, for each unit of doubt; and how
    much doubt it takes away, for each unit squared."""
    home_mean, away_mean = math.exp(level + lead), math.exp(level - lead)
    home_miss, away_miss = home - home_mean, away - away_mean
    # The tangent at the mean would overshoot a score far above it, such as 31-0.
    home_weight = home_mean + 0.5 * home_miss if home_miss > _FREAK else home_mean
    away_weight = away_mean + 0.5 * away_miss if away_miss > _FREAK else away_mean
    weight, skew = home_weight + away_weight, home_weight - away_weight
    lead_room, level_room = 1.0 + lead_doubt * weight, 1.0 + level_doubt * weight
    lead_skew, level_skew = lead_doubt * skew, level_doubt * skew
    whole = lead_room * level_room - lead_skew * level_skew
    by_margin, by_total = home_miss - away_miss, home_miss + away_miss
    return (
        (level_room * by_margin - level_skew * by_total) / whole,
        (lead_room * by_total - lead_skew * by_margin) / whole,
        (level_room * weight - level_skew * skew) / whole,
        (lead_room * weight - lead_skew * skew) / whole,
    )


@inlined
def _enter(
    habits: Habits, known: Beliefs, divisions: Divisions, team: int, season: int, day: int
) -> None:
    left, competition = known.season[team], divisions.competition[season]
    if not known.opened[season]:
        known.previous[season] = previous = season_before(known, divisions, season)
        known.opened[season], known.latest_season[competition] = day, season
        if previous and 0 <= divisions.tier[season] <= 1:
            known.top_level[0] = standard_of(habits, known, previous).strength
    if is_new_season(known, left, season):
        known.season[team] = season
        if takes_turns(known, divisions, left, season):
            connect(known.pool, competition, divisions.competition[left])
