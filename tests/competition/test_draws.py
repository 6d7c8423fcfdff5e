"""Schedules and brackets of every size."""

from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.competition.bracket import BracketSoFar
from ledger.competition.diary import Diary
from ledger.competition.draws import laid_out
from ledger.competition.round_robin import round_robin, still_to_meet
from ledger.competition.season import SeasonSoFar, StoredSeason
from ledger.competition.structure import Stage, Structure, preset_names, preset_structure
from ledger.competition.structure_file import checked_structure
from ledger.data import packaged
from ledger.model import Entrant, Fact
from ledger.values.dates import shift
from tests.helpers import SHARED, needs_shared, read_csv


def weekly(turn):
    return shift("2024-09-07", 7 * turn)


@pytest.mark.parametrize("meetings", [1, 2, 3, 4])
def test_every_schedule_of_2_to_40_teams_is_complete_and_fair(meetings):
    for size in range(2, 41):
        rounds = round_robin(range(size), meetings)
        hosted = Counter(pair for pairs in rounds for pair in pairs)
        assert len(rounds) == meetings * (size - 1 + size % 2)
        for pairs in rounds:
            assert len({team for pair in pairs for team in pair}) == 2 * len(pairs) == size // 2 * 2
        for one, other in combinations(range(size), 2):
            assert sorted([hosted[one, other], hosted[other, one]]) == [
                meetings // 2,
                (meetings + 1) // 2,
            ]
        runs = dict.fromkeys(range(size), "")
        for home, away in (pair for pairs in rounds for pair in pairs):
            runs[home] += "H"
            runs[away] += "A"
        assert all(abs(run.count("H") - run.count("A")) <= 1 for run in runs.values())
        assert size == 4 or not any("HHH" in run or "AAA" in run for run in runs.values())
        breaks = sum(this == then for run in runs.values() for this, then in pairwise(run))
        # De Werra (1981): n - 2 is the least for one cycle, and 3n - 6 for two mirrored ones.
        if meetings == 1:
            assert breaks == (0 if size % 2 else size - 2)
        elif meetings == 2:
            assert breaks <= (1 if size % 2 else min(2 * size, 3 * size - 6))


@given(st.integers(2, 12), st.integers(1, 3), st.randoms(use_true_random=False))
def test_what_is_still_to_meet_makes_any_start_whole(size, meetings, luck):
    rounds = round_robin(range(size), meetings)
    every = [pair for pairs in rounds for pair in pairs]
    met = [tuple(luck.sample(pair, 2)) for pair in luck.sample(every, len(every) // 2)]
    rest = [pair for pairs in still_to_meet(rounds, met) for pair in pairs]
    assert Counter(map(frozenset, met + rest)) == Counter(map(frozenset, every))


@given(st.lists(st.integers(0, 9), min_size=2, max_size=14))
def test_no_ground_or_team_is_wanted_twice_and_pairs_that_share_lose_no_day(grounds):
    teams = range(1, len(grounds) + 1)
    diary = Diary({team: f"Ground {number}" for team, number in zip(teams, grounds)}, [])
    rounds = diary.rounds_for(teams, 2, weekly)
    matches = list(
        diary.dated([[Fact(0, "", "", *pair) for pair in its] for its in rounds], weekly)
    )
    assert len({match.teams for match in matches}) == len(matches) == len(teams) * (len(teams) - 1)
    assert len({(m.date, grounds[m.home_id - 1]) for m in matches}) == len(matches)
    assert len({(m.date, team) for m in matches for team in m.teams}) == 2 * len(matches)
    if max(Counter(grounds).values()) <= 2:
        assert max(match.date for match in matches) == weekly(len(rounds) - 1)


@pytest.mark.parametrize("options", [{}, {"legs": 2, "third_place": True}])
def test_every_bracket_of_2_to_70_has_one_winner(options):
    stage, luck = Stage("Cup", "knockout", **options), Random(1)
    for size in range(2, 71):
        seeds = [Entrant(team, seed=team) for team in range(1, size + 1)]
        season = SeasonSoFar(StoredSeason(Structure("cup", (stage,)), [], seeds))
        bracket, beaten = BracketSoFar(season, ties := laid_out(stage, [], size)), []
        for tie in ties:
            teams = [bracket.team_in(slot) for slot in tie.slots]
            score = luck.choice([(1, 0), (0, 1)])
            bracket.take(tie, [Fact(0, "", "", *teams, *score)] * tie.legs)
            beaten += [bracket.ties[tie.number].loser] * (tie.round != "Third place")
        assert ties[-1].round == "Final"
        assert sorted([*beaten, bracket.ties[ties[-1].number].winner]) == list(range(1, size + 1))
        first = {int(slot) for tie in ties if tie.round == ties[0].round for slot in tie.slots}
        byes = 2 ** (size - 1).bit_length() - size
        assert first == set(range(byes + 1, size + 1))


@pytest.mark.parametrize("size", range(2, 13))
def test_a_groups_top_two_can_meet_again_only_in_the_final(size):
    groups, reach = "ABCDEFGHIJKL"[:size], {}
    *ties, _ = laid_out(Stage("Cup", "knockout", places="1-2"), groups, 4 * size)
    for tie in ties:
        reach[f"W{tie.number}"] = [g for slot in tie.slots for g in reach.get(slot, slot[1])]
        assert len(set(reach[f"W{tie.number}"])) == len(reach[f"W{tie.number}"])


@pytest.mark.parametrize("name", preset_names())
def test_a_preset_is_a_file_that_passes_the_checks(name):
    document = {"name": name, **packaged(f"structures/{name}")}
    assert checked_structure(document, name) == preset_structure(name)


@needs_shared
@pytest.mark.parametrize(
    ("case", "name"), [("world-cup-2026", "world-cup-48"), ("euro-2024", "euro-24")]
)
def test_the_presets_have_the_regulations_slots_and_allocation(case, name):
    stage, folder = preset_structure(name).knockout, SHARED / "competitions" / case
    ties = laid_out(stage, [], 0)
    published = [
        (int(row["match"]), row["home"], row["away"]) for row in read_csv(folder / "bracket.csv")
    ]
    assert [(tie.number, *tie.slots) for tie in ties] == published
    hosts = [tie.home_slot for tie in ties if "/" in tie.away_slot]
    rows = read_csv(folder / "thirds.csv")
    assert sorted(stage.allocation.split()) == sorted("".join(map(row.get, hosts)) for row in rows)
