"""The replay loop. It runs as it stands, or compiled; see `compiled`."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ledger.rating.formula import LOSS, UNRATED, Constants, Terms, rate, team_k
from ledger.rating.season_start import enter_season, open_season
from ledger.rating.state import FORM_LENGTH, State, played

_OLDER_FORM = 4 ** (FORM_LENGTH - 1)


class Schedule(NamedTuple):
    """Matches in replay order, a column for each field."""

    id: Sequence[int]
    home: Sequence[int]
    away: Sequence[int]
    season: Sequence[int]
    outcome: Sequence[int]  # a position in the list of terms


class Trace(NamedTuple):
    """What the loop writes down for each match. `expected` is NaN for one that is not rated."""

    home_before: list[float]
    away_before: list[float]
    expected: list[float]
    home_after: list[float]
    away_after: list[float]
    home_previous: list[int]
    away_previous: list[int]
    # Two to a match, home then away; only under rules that act between seasons.
    step_reason: list[int]
    step_from: list[float]


def play(
    constants: Constants,
    state: State,
    competition_of: Sequence[int],
    schedule: Schedule,
    terms: Sequence[Terms],
    trace: Trace,
    start: int,
    stop: int,
) -> None:
    """Rate the matches from `start` up to `stop`, changing the state and filling the trace."""
    rating, peak, record, form, last_match = state[:5]
    ids, homes, aways, seasons, outcomes = schedule
    home_before, away_before, expectations, home_after, away_after = trace[:5]
    home_previous, away_previous = trace.home_previous, trace.away_previous
    guest, seasonal, k_by_team = state.guest, constants.seasonal, constants.k_by_team
    for i in range(start, stop):
        home, away = homes[i], aways[i]
        k, margin, advantage, home_actual, away_actual, protected, league, code = terms[outcomes[i]]
        result = int(code)
        if result == UNRATED or guest[home] or guest[away]:
            expectations[i] = math.nan
            continue

        if seasonal and league:
            season = seasons[i]
            state.clock[0] += 1
            if not state.opened[season]:
                open_season(state, season, competition_of[season])
            for slot, team in ((2 * i, home), (2 * i + 1, away)):
                if state.season[team] != season:
                    trace.step_from[slot] = rating[team]
                    trace.step_reason[slot] = enter_season(constants, state, team, season)
            state.closed[season] = state.clock[0]
            state.rating_sum[season] += rating[home] + rating[away]
            state.appearances[season] += 2

        home_before[i] = home_rating = rating[home]
        away_before[i] = away_rating = rating[away]
        home_k = away_k = k
        if k_by_team:
            peak[home], peak[away] = max(peak[home], home_rating), max(peak[away], away_rating)
            home_k = team_k(constants, k, played(record, home), peak[home])
            away_k = team_k(constants, k, played(record, away), peak[away])
        expectations[i], home_rating, away_rating = rate(
            constants,
            home_rating,
            away_rating,
            home_k * margin,
            away_k * margin,
            advantage,
            home_actual,
            away_actual,
            protected,
        )
        home_after[i] = rating[home] = home_rating
        away_after[i] = rating[away] = away_rating

        record[3 * home + result] += 1
        record[3 * away + LOSS - result] += 1
        form[home] = form[home] % _OLDER_FORM * 4 + result + 1
        form[away] = form[away] % _OLDER_FORM * 4 + LOSS - result + 1
        home_previous[i], away_previous[i] = last_match[home], last_match[away]
        last_match[home] = last_match[away] = ids[i]
