"""The rest of a season's tables as numbers, for the simulation. Teams are counted from 0."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, compress, groupby, pairwise, starmap
from typing import NamedTuple

from ledger.competition.places import Places
from ledger.competition.round_robin import round_robin
from ledger.competition.season import SeasonSoFar
from ledger.competition.structure import Carry, places_in
from ledger.competition.table import results_of, totals_of
from ledger.competition.table_rules import TableRules
from ledger.competition.tiebreak import GROUP, Results, Totals
from ledger.forecast.grounds import Grounds, ground_of
from ledger.forecast.playing import Rulings
from ledger.model import Fact


class Current(NamedTuple):
    """The table that is being played for, or the last."""

    totals: Totals
    results: Results  # those that its tie-breakers look at, then those to come
    grounds: list[int]  # of those to come
    rules: TableRules
    criteria: list[int]


class Later(NamedTuple):
    """A round-robin whose teams go by their rows in the table before."""

    groups: list[list[int]]  # rows, the best group first
    is_dealt: bool  # whether the rows change groups at random
    fixtures: list[tuple[int, int]]  # by position among all the groups' rows
    ground: int
    carry: Carry
    rules: TableRules


def current_table(
    season: SeasonSoFar, stage: int, to_come: Sequence[Fact], teams: list[int], grounds: Grounds
) -> Current:
    """A group that has finished keeps its table's order, rulings and all."""
    rules, lines, played = season.rules(stage), season.table(stage), season.played(stage)
    playing = {team for match in to_come for team in match.teams}
    unfinished = {line.group for line in lines if line.team in playing}
    sections: dict[object, list[int]] = {}
    for line in lines:
        place = None if line.group in unfinished else line.position
        sections.setdefault((line.group, place), []).append(line.team)
    groups = [(None, its) for its in (*sections.values(), {*teams} - {line.team for line in lines})]
    field = season.field(stage)._replace(teams=teams, groups=groups)
    later = range(stage, season.structure.tables.stop)
    looked_at = played if any(season.rules(each).uses_head_to_head for each in later) else []
    return Current(
        totals_of(field, results_of(played, teams), rules),
        results_of([*looked_at, *(match.halted(None) for match in to_come)], teams),
        [ground_of(match, grounds) if match.id else grounds.usual for match in to_come],
        rules,
        rules.criteria if to_come else [GROUP],
    )


def later_tables(season: SeasonSoFar, current: int, grounds: Grounds) -> list[Later]:
    """Where the structure does not say who goes on, as many do as did."""
    found, whole = [], SeasonSoFar(season.stored)
    for number in season.structure.tables[current:]:
        stage, before = season.structure.stage(number), layout_of(season, number - 1)
        size, is_dealt = sum(map(len, before.values())), not (stage.split or season.carries(number))
        if stage.split:
            groups = [[p - 1 for p in places_in(its) if p <= size] for its in stage.split.values()]
        else:
            sections = whole.field(number, adjusted=False).groups
            by_place = sorted(
                (place, row) for rows in before.values() for place, row in enumerate(rows)
            )
            spans = _runs_of(len(its) for _, its in sections)
            plays = (not {*its}.isdisjoint(whole.teams(number)) for _, its in sections)
            rows = [row for _, row in by_place]
            groups = [rows[span.start : span.stop] for span in compress(spans, plays)]
        rounds = (round_robin(seats, stage.meetings) for seats in _runs_of(map(len, groups)))
        fixtures = [pair for its in rounds for pairs in its for pair in pairs]
        found.append(
            Later(groups, is_dealt, fixtures, grounds.usual, stage.carry, season.rules(number))
        )
    return found


def champions_row(season: SeasonSoFar) -> int | None:
    """Where the last stage carries no points, the winner of its only group or its top one."""
    last, stage = len(season.structure.stages), season.structure.stages[-1]
    if last == 1 or season.structure.knockout or season.carries(last):
        return None
    layout = layout_of(season, last)
    top = layout.get(next(iter(stage.split or ()), ""), layout.get(""))
    return top[0] if top else None


def rulings_of(season: SeasonSoFar, teams: list[int]) -> Rulings:
    latest = {each.team_id: each for each in sorted(season.stored.rulings)}
    numbers = [latest[team].number if team in latest else 0 for team in teams]
    return Rulings(numbers, [latest[team].place if team in latest else 0 for team in teams])


def rows_of(season: SeasonSoFar, stage: int) -> dict[int, range]:
    """The rows of a table that each team can end in."""
    lines = list(enumerate(season.table(stage)))
    if season.is_one_order(stage):
        return {line.team: range(len(lines)) for _, line in lines}
    groups = (list(run) for _, run in groupby(lines, lambda pair: pair[1].group))
    return {line.team: range(its[0][0], its[0][0] + len(its)) for its in groups for _, line in its}


def layout_of(season: SeasonSoFar, stage: int) -> dict[str, range]:
    """Each group's rows in a table from which the teams that are passed over have been taken."""
    shape, gone = (
        season.structure.stage(stage),
        Places(season, min(stage, season.current_stage())).passed_over,
    )
    if season.carries(stage):
        sizes = Counter({"": len({*season.teams(season.carried(stage)[0])} - gone)})
    elif shape.split and stage > season.current_stage():
        sizes = Counter({name: len(places_in(its)) for name, its in shape.split.items()})
    else:
        sizes = Counter(
            {name or "": len({*its} - gone) for name, its in season.groups(stage).items()}
        )
    return dict(zip(sizes if len(sizes) > 1 else [""], _runs_of(sizes.values())))


def _runs_of(sizes: Iterable[int]) -> list[range]:
    """Ranges of these sizes, end to end from 0."""
    return list(starmap(range, pairwise(accumulate(sizes, initial=0))))
