"""A knock-out stage as it stood: who is in each tie, and who has won it."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.competition.places import Places
from ledger.competition.season import SeasonSoFar
from ledger.model import Fact, Tie
from ledger.rating.compiled import inlined
from ledger.values.slots import stored_slot

NOBODY = -1  # comes from a tie that both sides forfeited


class TieSoFar(NamedTuple):
    tie: Tie
    due: tuple[int | None, int | None]  # the teams that its slots give, where they are known
    sides: tuple[int | None, int | None]  # those of its matches, if it has any
    matches: Sequence[Fact]
    results: Sequence[Fact]
    winner: int | None

    @property
    def loser(self) -> int | None:
        if self.winner in (None, NOBODY):
            return self.winner
        return next(side for side in self.sides if side != self.winner)


class BracketSoFar:
    """The ties are in order, and each is worked out from those before it."""

    def __init__(self, season: SeasonSoFar, ties: Sequence[Tie] | None = None) -> None:
        """Given `ties` other than those stored, it waits to `take` each with its matches."""
        self.season, self.stage = season, season.structure.stages[-1]
        planned = season.stored.ties if ties is None else ties
        slots = filter(None, (stored_slot(text) for tie in planned for text in tie.slots))
        self.places = Places(season, len(season.structure.tables), list(slots))
        self.ties: dict[int, TieSoFar] = {}
        if ties is None:
            matches: dict[int | None, list[Fact]] = {}
            for match in season.matches(len(season.structure.stages)):
                matches.setdefault(match.tie, []).append(match)
            for tie in planned:
                self.take(tie, matches.get(tie.number, []))

    def take(self, tie: Tie, matches: Sequence[Fact]) -> None:
        day, due = self.season.as_of, (self.team_in(tie.home_slot), self.team_in(tie.away_slot))
        begun = [match for match in matches if match.date <= day]
        results = [match for match in begun if match.played]
        # Looking back, a later match does not give away who was to play in it.
        sides = matches[0].teams if begun or (matches and tie.slots == ("", "")) else due
        if NOBODY in sides:
            winner = None if None in sides else max(filter(None, sides))
        elif any(match.status == "double-forfeit" for match in begun):
            winner = NOBODY
        else:
            winner = winner_of(results, tie.legs, self.stage.away_goals)
        self.ties[tie.number] = TieSoFar(tie, due, sides, matches, results, winner)

    def team_in(self, text: str) -> int | None:
        if not (slot := stored_slot(text)):
            return None
        if slot.kind == "place":
            return self.places.team_in(slot)
        earlier = self.ties.get(slot.number)
        return earlier and (earlier.winner if slot.kind == "W" else earlier.loser)

    def may_fill(self, text: str, team: int) -> bool:
        if not (slot := stored_slot(text)):
            return True
        if slot.kind == "place":
            return self.places.may_fill(slot, team)
        if (known := self.team_in(text)) or slot.number not in self.ties:
            return known == team
        earlier = self.ties[slot.number]
        if earlier.tie.date and not earlier.results:  # it is known to be still to come
            return False
        if earlier.matches:
            return team in earlier.sides
        return any(self.may_fill(each, team) for each in earlier.tie.slots)

    def winners(self) -> dict[int, int | None]:
        """By tie. Where a result leaves it open, whoever went on to play for that slot has won."""
        winners = {number: each.winner for number, each in self.ties.items()}
        for each in (each for each in self.ties.values() if each.results):
            for slot in filter(None, map(stored_slot, each.tie.slots)):
                if slot.kind == "W" and slot.number in winners and not winners[slot.number]:
                    went_on = (team for team in self.ties[slot.number].sides if team in each.sides)
                    winners[slot.number] = next(went_on, None)
        return winners


def goals_of(team: int | None, results: Sequence[Fact]) -> int:
    return sum((m.home_score if m.home_id == team else m.away_score) or 0 for m in results)


def standing_of(team: int, results: Sequence[Fact]) -> tuple[int, int]:
    """Its lead in a tie's goals, and in those scored away."""
    lead = away_lead = 0
    for match in results:
        sign = 1 if match.home_id == team else -1
        lead += sign * ((match.home_score or 0) - (match.away_score or 0))
        away_lead -= sign * (match.away_score or 0)
    return lead, away_lead


@inlined
def lead_in_tie(goals: int, away_goals: int, away_goals_count: bool) -> int:
    return away_goals if away_goals_count and not goals else goals


def winner_of(results: Sequence[Fact], legs: int, away_goals: bool = False) -> int | None:
    """By all the goals of the tie, replays included; then perhaps away goals; then a shoot-out."""
    if len(results) < legs:
        return None
    home, away = (last := results[-1]).teams
    if lead := lead_in_tie(*standing_of(home, results), away_goals and len(results) == 2 == legs):
        return home if lead > 0 else away
    return last.shootout and (home if last.shootout == "home" else away)
