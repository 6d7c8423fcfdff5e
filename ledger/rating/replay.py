"""A replay: results and dated ratings, applied in order to a state."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import cache, partial
from itertools import compress
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, get_args

from ledger.model import Outcome
from ledger.rating.compiled import as_array, as_arrays, compiled
from ledger.rating.feed import DatedRating, Feed
from ledger.rating.formula import Terms, constants_of, terms_of
from ledger.rating.loop import Schedule, Trace, play
from ledger.rating.rulebook import Rulebook
from ledger.rating.rules import Rules
from ledger.rating.season_start import REASONS, enter_season, open_season
from ledger.rating.state import EVERYONE, Roster, State, fresh_state, of_teams, seat_newcomers
from ledger.values.dates import BEGINNING

DATED_RATING = "dated rating"


class Step(NamedTuple):
    """A change of rating that no result caused. One with a match comes just before it."""

    team_id: int
    date: str
    match_id: int | None
    reason: str
    rating_before: float
    rating_after: float


class Replay:
    """Ratings moving forward through time, under the rules of each day."""

    def __init__(
        self,
        rules: Rules | Rulebook,
        roster: Roster,
        state: State | None = None,
        day: str = BEGINNING,
    ) -> None:
        self.rulebook, self.roster = Rulebook.of(rules), roster
        self._terms: tuple[Sequence[Outcome], Any] | None = None
        self._take_rules_of(day)
        self.state = state or fresh_state(roster, self.rules.initial_rating)
        self._dated_steps: list[Step] = []

    def run(self, feed: Feed, stop: int | None = None, terms: Any = None) -> Trace:
        """Apply the feed; with `stop`, only what comes before the match in that position.

        `terms` saves working them out again, for undated rules that share them.
        """
        size = len(feed.schedule.id)
        trace, self._dated_steps = self._blank_trace(size), []
        done, release, stop = 0, None, size if stop is None else stop

        def advance(end: int) -> int:
            if end > done:
                its = self.terms(feed) if terms is None else terms
                self._loop(feed.schedule, its, trace)(done, end)
            return end

        for day, dated in self._events(feed):
            if (position := bisect_left(feed.dates, day)) > stop:
                break
            done = advance(position)
            if dated:
                if dated.released not in (None, release):
                    release = dated.released
                    self.state.released_rank[:] = [0] * len(self.state.released_rank)
                self._apply(dated)
            else:
                self.turn_to(day)
        advance(stop)
        return trace

    def terms(self, feed: Feed) -> Any:
        if self._terms is None or self._terms[0] is not feed.outcomes:
            self._terms = feed.outcomes, self._gathered(map(self._terms_of, feed.outcomes))
        return self._terms[1]

    def turn_to(self, day: str) -> None:
        """Go on under the rules of that day."""
        if self.rulebook.start_of(day) != self._since:
            self._take_rules_of(day)
            seat_newcomers(self.state, self.roster, self.rules.initial_rating)

    def on(self, day: str) -> "Replay":
        """This replay or, if that day has other rules, a copy under those."""
        if self.rulebook.start_of(day) == self._since:
            return self
        (other := self.copy()).turn_to(day)
        return other

    def copy(self) -> "Replay":
        state = State._make(map(list, self.state._asdict().values()))
        return Replay(self.rulebook, self.roster, state, self._since)

    def only(self, teams: Sequence[int]) -> "Replay":
        """A small copy that holds just these teams, numbered from 1, none of them a guest."""
        state = of_teams(self.state, teams)
        return Replay(self.rules, self.roster._replace(teams=len(teams) + 1), state)

    def add(
        self, teams: tuple[int, int], outcome: Outcome, season: int
    ) -> tuple[Trace, list[Step]]:
        """Play one more match. Outside a season, the rules between seasons do not act."""
        match = Schedule([max(self.state.last_match) + 1], [teams[0]], [teams[1]], [season], [0])
        trace = self.run(feed := Feed([""], match, [outcome]))
        return trace, self.steps(feed, trace)

    def begin_season(self, season: int, teams: Iterable[int]) -> None:
        """Give teams the ratings that they will take into their first match of a season."""
        state, divisions = self.state, self.roster.divisions
        if not (self.constants.seasonal and divisions.competition[season]):
            return
        if not state.opened[season]:
            state.clock[0] += 1
            open_season(state, season, divisions.competition[season])
        for team in teams:
            if state.season[team] != season:
                enter_season(self.constants, state, divisions, team, season)
                state.rating_sum[season] += state.rating[team]
                state.appearances[season] += 1

    def steps(self, feed: Feed, trace: Trace) -> list[Step]:
        """The steps of the latest run, in order."""
        steps = self._dated_steps.copy()
        sides = (feed.schedule.home, trace.home_before), (feed.schedule.away, trace.away_before)
        for slot in compress(range(len(trace.step_reason)), trace.step_reason):
            i, (teams, ratings) = slot // 2, sides[slot % 2]
            reason, before = REASONS[trace.step_reason[slot]], trace.step_from[slot]
            steps.append(
                Step(teams[i], feed.dates[i], feed.schedule.id[i], reason, before, ratings[i])
            )
        return sorted(steps, key=lambda step: step.date)

    def _take_rules_of(self, day: str) -> None:
        self._since, self.rules = self.rulebook.start_of(day), self.rulebook.on(day)
        self.constants = constants_of(self.rules)
        self._terms, self._terms_of = None, cache(partial(terms_of, self.rules))

    def _events(self, feed: Feed) -> list[tuple[str, DatedRating | None]]:
        """Its dated ratings, and before those of each day any change of rules, which is None."""
        last = max([*feed.dates[-1:], *(each.date for each in feed.dated[-1:])], default="")
        turns = [(day, None) for day in self.rulebook.by_start if self._since < day <= last]
        return sorted([*turns, *((each.date, each) for each in feed.dated)], key=itemgetter(0))

    def _apply(self, dated: DatedRating) -> None:
        state, team = self.state, dated.team
        if team == EVERYONE:
            state.guest[:] = [int(dated.guest)] * len(state.guest)
            return
        state.guest[team] = int(dated.guest)
        if dated.rating is not None:
            before = float(state.rating[team])
            self._dated_steps.append(
                Step(team, dated.date, None, DATED_RATING, before, dated.rating)
            )
            if self.constants.k_by_team and state.last_match[team]:
                state.peak[team] = max(state.peak[team], before)
            state.rating[team] = dated.rating
            state.released_rank[team] = dated.rank or state.released_rank[team]
            state.given_after[team], state.dated[team] = state.last_match[team], 1

    def _blank_trace(self, size: int) -> Trace:
        every = self.rulebook.by_start.values()
        sizes = {
            "step": 2 * size * any(rules.acts_between_seasons for rules in every),
            "own": size * any(rules.has_k_by_team for rules in every),
        }
        return Trace._make(
            self._zeros(sizes.get(name.partition("_")[0], size), get_args(column)[0])
            for name, column in Trace.__annotations__.items()
        )

    def _gathered(self, terms: Iterable[Terms]) -> Any:
        return list(terms)

    def _zeros(self, size: int, kind: type) -> Any:
        return [kind()] * size

    def _loop(self, schedule: Schedule, terms: Any, trace: Trace) -> partial[None]:
        return partial(
            play, self.constants, self.state, self.roster.divisions, schedule, terms, trace
        )


class CompiledReplay(Replay):
    """The same replay on arrays, for bulk work. Its traces hold arrays too."""

    def __init__(
        self,
        rules: Rules | Rulebook,
        roster: Roster,
        state: State | None = None,
        day: str = BEGINNING,
    ) -> None:
        super().__init__(rules, roster, state, day)
        self.state, self._divisions = as_arrays(self.state), as_arrays(roster.divisions)

    def _zeros(self, size: int, kind: type) -> Any:
        from numpy import zeros

        return zeros(size, kind)

    def _loop(self, schedule: Schedule, terms: Any, trace: Trace) -> partial[None]:
        arrays = self._divisions, as_arrays(schedule), terms, trace
        return partial(compiled(play), self.constants, self.state, *arrays)

    def _gathered(self, terms: Iterable[Terms]) -> Any:
        return terms_array(terms)


def terms_array(terms: Iterable[Terms]) -> Any:
    """An array whose records have the same fields."""
    kinds = {field.name: field.type for field in fields(Terms)}
    return as_array(list(map(attrgetter(*kinds), terms)), list(kinds.items()))
