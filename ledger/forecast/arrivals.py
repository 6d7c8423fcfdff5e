"""What the goals model expects of a team as it takes the field: new, moved, or a while later."""

import math
from typing import NamedTuple

from ledger.forecast.beliefs import Belief, Beliefs, Habits
from ledger.rating.compiled import inlined
from ledger.rating.state import NO_TIER, Divisions


class Standard(NamedTuple):
    """Of the teams that took the field in a season."""

    strength: float
    spread: float
    openness: float


@inlined
def on_arrival(
    habits: Habits,
    known: Beliefs,
    divisions: Divisions,
    team: int,
    opponent: int,
    season: int,
    day: int,
) -> tuple[float, float, float, float]:
    """A `Belief`'s fields, as making one would add a quarter to the learning. `season` is 0 for a
    match that is in no league's."""
    left, last_day = known.season[team], known.last_day[team]
    days = day - last_day if day > last_day > 0 else 0
    strength, openness = known.strength[team], known.openness[team]
    doubt = known.strength_doubt[team] + days * (
        habits.league_strength_drift if left else habits.strength_drift
    )
    openness_doubt = known.openness_doubt[team] + days * (
        habits.league_openness_drift if left else habits.openness_drift
    )
    if season != left and is_new_season(known, left, season):
        own = Belief(strength, openness, doubt, openness_doubt)
        strength, openness, doubt, openness_doubt = _entering(
            habits, known, divisions, own, left, season
        )
    elif doubt == math.inf:
        has_played, doubt = known.last_day[opponent] > 0, habits.stranger_doubt
        strength = known.strength[opponent] - habits.stranger_gap if has_played else 0.0
    return strength, openness, doubt, openness_doubt


@inlined
def is_new_season(known: Beliefs, left: int, season: int) -> bool:
    """A late match of a season that the team has already left is in none."""
    return season != left and season != 0 and not 0 < known.opened[season] < known.opened[left]


@inlined
def season_before(known: Beliefs, divisions: Divisions, season: int) -> int:
    if known.opened[season]:
        return known.previous[season]
    return known.latest_season[divisions.competition[season]]


@inlined
def takes_turns(known: Beliefs, divisions: Divisions, left: int, season: int) -> bool:
    """Whether a season follows on from another: one of its own competition, or of one that has
    the same teams at another time of year."""
    previous, was, now = season_before(known, divisions, season), *_tiers(divisions, left, season)
    is_other_tier = was != now and was != NO_TIER and now != NO_TIER
    follows = left == previous or known.opened[left] > known.closed[previous]
    return left != 0 and follows and not is_other_tier


@inlined
def standard_of(habits: Habits, known: Beliefs, season: int) -> Standard:
    size = known.appearances[season]
    mean = known.strength_sum[season] / size
    variance = max(known.square_sum[season] / size - mean * mean, habits.least_spread**2)
    return Standard(mean, math.sqrt(variance), known.openness_sum[season] / size)


@inlined
def _tiers(divisions: Divisions, left: int, season: int) -> tuple[int, int]:
    return divisions.tier[left], divisions.tier[season]


@inlined
def _entering(
    habits: Habits, known: Beliefs, divisions: Divisions, own: Belief, left: int, season: int
) -> Belief:
    previous, (was, now) = season_before(known, divisions, season), _tiers(divisions, left, season)
    by_tier = known.top_level[0] - habits.tier_gap * (now - 1) if now > 1 else known.top_level[0]
    stayed = takes_turns(known, divisions, left, season)
    if not (previous or stayed):
        usual = Belief(by_tier, 0.0, habits.founder_doubt, habits.stranger_openness_doubt)
        return _weighed(own, usual, habits.move_doubt if left else 0.0)
    last = standard_of(habits, known, left if stayed else previous)
    # Teams that go up and down would carry the divisions further apart for ever.
    shift = habits.tier_pull * (by_tier - last.strength) if now > 1 else 0.0
    if stayed:
        strength = own.strength + habits.regression * (last.strength - own.strength) + shift
        doubt = own.strength_doubt + habits.summer_doubt * last.spread**2
        return Belief(strength, own.openness, doubt, own.openness_doubt)
    has_come_down = known.closed[left] > known.opened[previous] and (
        was < now
        if was != NO_TIER and now != NO_TIER
        else own.strength < standard_of(habits, known, left).strength
    )
    gap = habits.newcomer_gap * last.spread
    usual = Belief(
        last.strength + shift + (gap if has_come_down else -gap),
        last.openness,
        habits.newcomer_doubt * last.spread**2,
        habits.newcomer_openness_doubt,
    )
    return _weighed(own, usual, habits.move_doubt if left else 0.0)


@inlined
def _weighed(own: Belief, usual: Belief, more_doubt: float) -> Belief:
    """What is usual for a newcomer, moved toward the team's own record as far as that is sure."""
    trust = usual.strength_doubt / (usual.strength_doubt + own.strength_doubt + more_doubt)
    return Belief(
        usual.strength + trust * (own.strength - usual.strength),
        usual.openness + trust * (own.openness - usual.openness),
        usual.strength_doubt,
        usual.openness_doubt,
    )
