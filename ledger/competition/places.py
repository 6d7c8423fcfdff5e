"""Which team a place in a table sends to the next stage."""

from collections.abc import Sequence
from functools import cached_property

from ledger.competition.season import SeasonSoFar
from ledger.competition.structure import Stage, places_in
from ledger.competition.table import Field, build_table, ruled
from ledger.model import Entrant
from ledger.values.slots import Slot


class Places:
    """The places in the table of a `stage`. Those of stage 0 are the season's seeds."""

    def __init__(self, season: SeasonSoFar, stage: int, slots: Sequence[Slot] = ()) -> None:
        self.season, self.stage = season, stage
        self._best = [slot for slot in slots if len(slot.groups) > 1]

    @cached_property
    def are_final(self) -> bool:
        return self.stage == 0 or self.season.is_complete(self.stage)

    def team_in(self, slot: Slot) -> int | None:
        """None while the stage goes on, or teams that share a place hang on a ruling."""
        teams = self.holding(slot) if self.are_final else []
        return teams[0] if len(teams) == 1 else None

    def may_fill(self, slot: Slot, team: int) -> bool:
        if self.are_final and (teams := self.holding(slot)):
            return team in teams
        groups = slot.groups or [*self._orders]
        return any(team in level for group in groups for level in self._orders.get(group, ()))

    def holding(self, slot: Slot) -> list[int]:
        """The teams that are in the slot's place as things stand."""
        group = self._allocated.get(slot) if len(slot.groups) > 1 else "".join(slot.groups)
        order = [] if group is None else self._orders.get(group, [])
        return order[slot.number - 1] if 0 < slot.number <= len(order) else []

    def level_below(self, place: int) -> list[int]:
        """The teams in this place, if they share it with the next."""
        above, below = (self.holding(Slot("place", each)) for each in (place, place + 1))
        return above if above == below else []

    def slot_of(self, team: int) -> Slot | None:
        for group, order in self._orders.items():
            for place in (i for i, level in enumerate(order, 1) if team in level):
                return Slot("place", place, (group,) * bool(group))
        return None

    def undecided(self, slot: Slot) -> list[int]:
        """The teams that only a ruling can part, if the slot waits for one."""
        if not self.are_final or self.team_in(slot):
            return []
        return self.holding(slot) or (self._best_of_groups[1] if slot in self._best else [])

    @cached_property
    def _orders(self) -> dict[str, list[list[int]]]:
        """For each group, the teams that share each place. A team that withdrew during the stage
        is passed over."""
        season = self.season
        if self.stage == 0:
            seeded = sorted((e.seed, e.team_id) for e in season.stored.entrants if e.seed)
            return {"": [[team] for _, team in seeded]}
        one_order = season.carries(self.stage) or len(season.groups(self.stage)) == 1
        orders: dict[str, list[list[int]]] = {}
        levels: dict[tuple[str | None, int], list[int]] = {}
        ended = max(
            (match.date for match in season.played(self.stage) if not match.awarded), default=""
        )
        gone = {
            team
            for team, its in season.withdrawn.items()
            if its.date <= ended or not self.are_final
        }
        for line in season.table(self.stage):
            if line.team not in gone:
                (level := levels.setdefault((line.group, line.position), [])).append(line.team)
                orders.setdefault("" if one_order else line.group or "", []).append(level)
        return orders

    @cached_property
    def _best_of_groups(self) -> tuple[list[str], list[int]]:
        """The groups whose teams are the best in that place; or else those level at the line."""
        season, place, wanted = self.season, self._best[0].number, len(self._best)
        groups = sorted({group for slot in self._best for group in slot.groups})
        rivals = {its[0]: g for g in groups if (its := self.holding(Slot("place", place, (g,))))}
        if len(rivals) < len(groups):
            return [], []
        field, rules = season.field(self.stage), season.rules(self.stage)
        across = season.structure.stage(self.stage).across_groups
        overall = across or [name for name in rules.tiebreak if "head-to-head" not in name]
        others = [team for team in field.teams if team not in rivals]
        together = Field(field.teams, [(None, rivals), ("", others)], True, field.head_start)
        played = season.played(self.stage)
        lines = build_table(together, played, rules._replace(tiebreak=tuple(overall)))
        lines = ruled(lines[: len(rivals)], season.ruling_on)
        if len(lines) > wanted and (edge := lines[wanted].position) <= wanted:
            return [], [line.team for line in lines if line.position == edge]
        return sorted(rivals[line.team] for line in lines[:wanted]), []

    @cached_property
    def _allocated(self) -> dict[Slot, str]:
        """The group that fills each slot for the best of several."""
        if not (groups := self._best_of_groups[0]):
            return {}
        for word in (self.season.structure.stages[-1].allocation or "").split():
            if sorted(word) == groups:
                return dict(zip(self._best, word))
        holder: dict[str, Slot] = {}

        def is_seated(slot: Slot, tried: set[str]) -> bool:
            for group in (each for each in slot.groups if each in groups and each not in tried):
                tried.add(group)
                if group not in holder or is_seated(holder[group], tried):
                    holder[group] = slot
                    return True
            return False

        fits = all(is_seated(slot, set()) for slot in self._best)
        return {slot: group for group, slot in holder.items() if fits}


def split_groups(season: SeasonSoFar, stage: int) -> list[Entrant]:
    """The teams of a stage that splits the one before. Empty until every place in it is known."""
    places, entrants = Places(season, stage - 1), list[Entrant]()
    if not places.are_final or level_across(places, season.structure.stage(stage)):
        return []
    for name, text in (season.structure.stage(stage).split or {}).items():
        teams = (team for place in places_in(text) for team in places.holding(Slot("place", place)))
        entrants += (
            Entrant(team, stage, name, seed)
            for seed, team in zip(places_in(text), dict.fromkeys(teams))
        )
    return entrants


def level_across(places: Places, stage: Stage) -> list[int]:
    """Teams that share a place on both sides of a line at which the stage splits."""
    ranges = map(places_in, (stage.split or {}).values())
    lines = (place for each in ranges for place in (each.start - 1, each.stop - 1))
    return next(filter(None, map(places.level_below, lines)), [])
