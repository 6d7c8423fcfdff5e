"""What happens to a rating when its team begins a league season."""

import math

from ledger.rating.compiled import compilable
from ledger.rating.formula import Constants, floored
from ledger.rating.state import NO_TIER, Divisions, State

NO_STEP, REGRESSION, NEWCOMER, PROMOTED, RELEGATED, MOVED = range(6)
REASONS = {
    REGRESSION: "regression to the average",
    NEWCOMER: "start as a new or promoted team",
    PROMOTED: "start as a promoted team",
    RELEGATED: "start as a relegated team",
    MOVED: "start in another division of its tier",
}


@compilable
def open_season(state: State, season: int, competition: int) -> None:
    state.opened[season] = state.clock[0]
    state.previous[season] = state.latest_season[competition]
    state.latest_season[competition] = season


@compilable
def enter_season(
    constants: Constants, state: State, divisions: Divisions, team: int, season: int
) -> int:
    """Move the team's rating for its first match of a season, and say why."""
    left, previous = state.season[team], state.previous[season]
    if left and state.opened[left] > state.opened[season]:
        return NO_STEP  # a late match of a season that it has already left
    state.season[team] = season
    if state.given_after[team] == state.last_match[team] or not (left or previous):
        return NO_STEP  # a rating that a user has just given stands
    rating, average = state.rating[team], _average(state, previous or left)
    # Two competitions that take turns through the year have the same teams.
    stayed = left == previous or state.opened[left] > state.closed[previous]
    has_come_over = state.closed[left] > state.opened[previous]
    was, now, drift, climb = divisions.tier[left], divisions.tier[season], 0.0, 0
    elsewhere = left > 0 and divisions.competition[left] != divisions.competition[season]
    by_tiers = has_come_over and elsewhere and was != NO_TIER and now != NO_TIER
    if not math.isnan(constants.newcomer_gap) and _has_other_tiers(state, divisions, previous):
        # Teams come up better than those that go down, so divisions would part for ever.
        usual = constants.initial_rating - constants.tier_gap * (divisions.tier[previous] - 1)
        drift = constants.newcomer_pull * (average - usual)
        climb = was - now if by_tiers else 0
    if climb:
        reason, lead = PROMOTED if climb > 0 else RELEGATED, rating - _average(state, left)
        target = average + (1 - constants.regression) * lead - climb * constants.tier_gap
    elif stayed or math.isnan(constants.newcomer_gap):
        reason, share = REGRESSION, constants.regression if left else 0.0
        target = rating + share * (average - rating)
    else:
        reason, share = MOVED, constants.newcomer_pull if state.last_match[team] else 1.0
        # With no tiers to go by, a team from the lower half of another league has come down.
        if not by_tiers and has_come_over and rating < _average(state, left):
            reason, average = RELEGATED, average + constants.newcomer_gap
        elif not by_tiers:
            reason, average = NEWCOMER, average - constants.newcomer_gap
        target = rating + share * (average - rating)
    moved = floored(constants, rating, target - drift)
    state.rating[team] = moved
    return NO_STEP if moved == rating else reason


@compilable
def _has_other_tiers(state: State, divisions: Divisions, season: int) -> bool:
    """Whether a league of another tier was played at the same time."""
    for other in state.latest_season:
        while other and state.opened[other] > state.closed[season]:
            other = state.previous[other]
        tier, its = divisions.tier[season], divisions.tier[other]
        if (
            NO_TIER not in (tier, its)
            and tier != its
            and state.closed[other] > state.opened[season]
        ):
            return True
    return False


@compilable
def _average(state: State, season: int) -> float:
    """The mean rating of the teams that took the field in a season."""
    return state.rating_sum[season] / state.appearances[season]
