"""Putting a season's matches and teams into the stages of a structure that was stated."""

from collections import Counter
from collections.abc import Sequence
from math import comb

from ledger.competition.draws import group_name
from ledger.competition.places import split_groups
from ledger.competition.season import SeasonSoFar, StoredSeason, mean_row, teams_in
from ledger.competition.structure import Stage
from ledger.importing.pairings import linked_teams
from ledger.importing.phases import UNLABELLED, label_of, split_off_ties
from ledger.importing.structures import Background, Staged, named_shape, usual_knockout_name
from ledger.model import Conflict, Entrant, Fact
from ledger.values.names import name_key


def staged(season: StoredSeason, known: Background) -> Staged:
    structure = season.structure
    entered = {each.team_id: each for each in season.entrants if each.stage == 1 and each.seed}
    if not structure.tables:
        others = [Entrant(team) for team in sorted(teams_in(season.matches) - entered.keys())]
        return Staged(structure, [*entered.values(), *others], {}, list(season.matches))
    rest, ties = split_off_ties(season.matches)
    group_of = _groups(structure.stage(1), rest, entered, known)
    named = {name_key(stage.name): number for number, stage in enumerate(structure.stages, 1)}
    stage_of, entrants = dict[int, int](), list(entered.values())
    for number in structure.tables:
        said = {m.id: named.get(name_key(m.stage_name), 0) for m in rest if m.stage_name}
        its, rest = _taken(structure.stage(number), rest, group_of, said, number, season)
        stage_of |= dict.fromkeys((match.id for match in its), number)
        if number == 1:
            joining = sorted(teams_in(its) - entered.keys())
            entrants += (Entrant(team, 1, group_of.get(team)) for team in joining)
        else:
            placed = [m._replace(stage=stage_of.get(m.id, 0)) for m in season.matches]
            so_far = SeasonSoFar(season._replace(matches=placed, entrants=entrants))
            kept = [each for each in season.entrants if each.stage == number and each.seed]
            entrants = [*entrants, *_after_the_split(so_far, number, its, kept)]
    if ids := {match.id for match in (*rest, *ties)}:
        structure = structure.with_knockout(usual_knockout_name(structure))
    return Staged(structure, entrants, stage_of, [m for m in season.matches if m.id in ids])


def _groups(
    stage: Stage, matches: Sequence[Fact], entered: dict[int, Entrant], known: Background
) -> dict[int, str | None]:
    """As entered, else as the matches say or show. A newcomer joins its opponent's."""
    group_of = {team: each.group_name for team, each in entered.items()}
    if not stage.has_groups and not any(group_of.values()):
        return {}
    if not entered:
        for phase in named_shape(matches, known._replace(kind="international")).phases[:1]:
            group_of = {t: name or group_name(0) for name, its in phase.groups.items() for t in its}
    for match in matches:
        said = label_of(match).group
        group = said or group_of.get(match.home_id) or group_of.get(match.away_id)
        for team in match.teams:
            group_of.setdefault(team, group or group_name(len(set(group_of.values()))))
    return group_of


def _taken(
    stage: Stage,
    matches: Sequence[Fact],
    group_of: dict[int, str | None],
    said: dict[int, int],
    number: int,
    season: StoredSeason,
) -> tuple[list[Fact], list[Fact]]:
    """The meetings that the stage calls for, and the matches left for later ones."""
    had, later, extra = Counter[object](), set[int](), set[int]()
    for match in matches:
        keys = match.teams if stage.matches_each else (match.pairing,)
        if said.get(match.id, 0) > number or len(set(map(group_of.get, match.teams))) > 1:
            later.add(match.id)
        elif any(had[key] >= (stage.matches_each or stage.meetings) for key in keys):
            extra.update([match.id] * (said.get(match.id) != number))
        elif match.status != "abandoned":
            had.update(keys)
    if number == len(season.structure.stages):
        return list(matches), []
    # A meeting too many is of the next stage only if it says so, or this one has all of its own.
    its = [match for match in matches if match.id not in later and match.id not in extra]
    labels = set(map(label_of, its)) | {UNLABELLED}
    sizes = map(len, linked_teams(its))
    is_full = stage.matches_each or len(its) >= stage.meetings * sum(comb(n, 2) for n in sizes)
    later |= {m.id for m in matches if m.id in extra and (is_full or label_of(m) not in labels)}
    return [m for m in matches if m.id not in later], [m for m in matches if m.id in later]


def _after_the_split(
    so_far: SeasonSoFar, number: int, matches: Sequence[Fact], kept: list[Entrant]
) -> list[Entrant]:
    """By the table, unless the stage's own matches show that it was otherwise."""
    entrants = split_groups(so_far, number) or kept
    group_of = {each.team_id: each.group_name for each in entrants}
    if all(group_of.get(match.home_id, 0) == group_of.get(match.away_id) for match in matches):
        return entrants
    row = {line.team: row for row, line in enumerate(so_far.table(number - 1))}
    groups = sorted(linked_teams(matches), key=lambda its: mean_row(its, row))
    names = list(so_far.structure.stage(number).split or ())
    if kept and len(groups) < len(names):
        raise Conflict("across_the_split", stage=so_far.structure.stage(number).name)
    names = names if len(names) == len(groups) else list(map(group_name, range(len(groups))))
    return [Entrant(team, number, name) for name, teams in zip(names, groups) for team in teams]
