"""Everything a replay remembers, as columns indexed by team, season or competition id."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ledger.rating.compiled import inlined

FORM_LENGTH = 5
EVERYONE = 0  # no team has this id; its slot is the pattern for teams that come later
NEVER = NO_TIER = -1
_BY_SEASON = ("opened", "closed", "previous", "rating_sum", "appearances")


class State(NamedTuple):
    # By team.
    rating: list[float]
    peak: list[float]
    record: list[int]  # three to a team: wins, draws, losses
    form: list[int]  # the latest results, as base-4 digits
    last_match: list[int]
    given_after: list[int]  # its last match when a user last gave it a rating
    dated: list[int]
    released_rank: list[int]  # in the latest release, or 0
    guest: list[int]
    season: list[int]
    pool: list[int]  # see `pools`
    # By season.
    opened: list[int]
    closed: list[int]
    previous: list[int]
    rating_sum: list[float]
    appearances: list[int]
    # By competition.
    latest_season: list[int]
    # League matches so far: the clock that `opened` and `closed` are read from.
    clock: list[int]


_BY_TEAM = State._fields[: State._fields.index("opened")]


class Divisions(NamedTuple):
    """By season id. One that is not a league's season has the competition 0."""

    competition: Sequence[int] = (0,)
    tier: Sequence[int] = (NO_TIER,)


class Roster(NamedTuple):
    """Who and what a replay may meet."""

    start_ratings: Mapping[int, float]
    teams: int  # above every team's id
    divisions: Divisions = Divisions()


def fresh_state(roster: Roster, initial_rating: float) -> State:
    return resumed(State._make([] for _ in State._fields), roster, initial_rating)


def resumed(saved: State, roster: Roster, initial_rating: float) -> State:
    """A saved state, brought in line with the teams and seasons that exist now."""
    teams, competitions = roster.teams, roster.divisions.competition
    seasons = len(competitions)
    sizes = dict.fromkeys(State._fields, teams) | dict.fromkeys(_BY_SEASON, seasons)
    sizes |= {"record": 3 * teams, "latest_season": max(competitions) + 1, "clock": 1}
    blanks = {
        "rating": initial_rating,
        "peak": -math.inf,
        "given_after": NEVER,
        "guest": saved.guest[EVERYONE] if saved.guest else 0,
        "rating_sum": 0.0,
    }
    state = State._make(
        column[: sizes[name]] + [blanks.get(name, 0)] * (sizes[name] - len(column))
        for name, column in saved._asdict().items()
    )
    state.pool[len(saved.pool) :] = range(len(saved.pool), teams)
    seat_newcomers(state, roster, initial_rating)
    return state


def seat_newcomers(state: State, roster: Roster, initial_rating: float) -> None:
    """Give the teams that have yet to appear the ratings that they would start on."""
    for team in range(roster.teams):
        if not (state.last_match[team] or state.dated[team]):
            state.rating[team] = roster.start_ratings.get(team, initial_rating)
            state.given_after[team] = 0 if team in roster.start_ratings else NEVER


def of_teams(state: State, teams: Sequence[int]) -> State:
    """A copy in which these teams are the only ones, numbered from 1, and none is a guest."""
    kept = [EVERYONE, *teams]
    columns: dict[str, Any] = {
        name: [column[team] for team in kept] if name in _BY_TEAM else list(column)
        for name, column in state._asdict().items()
        if name != "record"
    }
    record = [tally for team in kept for tally in record_of(state, team)]
    return State(record=record, **columns)._replace(guest=[0] * len(kept), pool=[0] * len(kept))


@inlined
def played(record: list[int], team: int) -> int:
    return record[3 * team] + record[3 * team + 1] + record[3 * team + 2]


def record_of(state: State, team: int) -> list[int]:
    """Its wins, draws and losses."""
    return state.record[3 * team : 3 * team + 3]


def rated_among(state: State, teams: Iterable[int]) -> Iterator[int]:
    """Those that have played or been given a rating, and are not guests."""
    appeared = (
        team for team in teams if state.last_match[team] or state.given_after[team] != NEVER
    )
    return (team for team in appeared if not state.guest[team])


def form_letters(form: int) -> str:
    """The latest results, oldest first: 'WWDLW'."""
    return form_letters(form // 4) + " WDL"[form % 4] if form else ""
