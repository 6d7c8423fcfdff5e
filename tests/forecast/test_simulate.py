from collections import Counter
from itertools import product
from unittest.mock import patch

import numpy as np
import pytest
from pytest import approx

from ledger import InvalidInput
from ledger.forecast.link import chances, fit_recent
from ledger.forecast.simulate import SCORE_SLOTS, score_slots
from tests.helpers import SHARED, needs_shared, play


def test_chances_add_to_one_by_team_and_by_place(demo):
    places = np.array([row.positions for row in demo.simulate(runs=500)])
    assert [*places.sum(axis=0), *places.sum(axis=1)] == approx([1] * 16)


def test_a_seed_gives_the_same_answer_on_any_number_of_cores(demo):
    answers = []
    for cores, seed in ((1, 7), (5, 7), (5, 8)):
        with patch("os.cpu_count", return_value=cores):
            answers.append(demo.simulate(runs=22_000, seed=seed))
    assert answers[0] == answers[1] != answers[2]


@needs_shared
def test_a_finished_season_gives_its_real_table_with_certainty(ledger):
    ledger.import_files(SHARED / "tables/laliga-2018-19/matches.csv")
    ledger.set_competition(tiebreak="head-to-head")
    ledger.deduct("Barcelona", 15, "2019-01-01")
    rows = ledger.simulate()
    assert [(row.team, row.expected_points, row.positions.index(1) + 1) for row in rows] == [
        (row.team, row.points, row.position) for row in ledger.table()
    ]


def test_with_no_fixtures_the_rest_of_a_double_round_robin_is_played(ledger):
    play(ledger, "2024-01-06 A 1-0 B", "2024-01-13 B 1-0 C")
    rows = ledger.simulate(runs=100)
    assert "double round-robin is assumed: 4 matches" in rows.notes[0]


def test_as_of_knows_nothing_of_later_results(demo):
    day = demo.matches(played=True)[-9].date
    before = demo.simulate(as_of=day, runs=300)
    demo.edit_match(*(match.id for match in demo.matches(played=True)[-8:]), score="0-7")
    assert demo.simulate(as_of=day, runs=300) == before


@pytest.mark.parametrize("k", [0, 300])
def test_a_tiny_league_agrees_with_exact_enumeration(ledger, k):
    """Ties go by wins, so outcomes are all that matter. A large K shows that ratings move."""
    ledger.init("elo")
    ledger.set_rules(k=k)
    fixtures = ["BC", "CA", "BA"]
    play(
        ledger,
        "2024-01-06 A 1-0 B",
        *(f"2024-01-1{day} {home} v {away}" for day, (home, away) in enumerate(fixtures)),
    )
    ledger.set_competition(tiebreak="wins", win_points=2)
    link, exact, mean_points = fit_recent([0.0], [1], [0], 1, True), Counter(), Counter()
    for outcomes in product(range(3), repeat=3):
        rating, tally, chance = (
            {"A": 1500 + k / 2, "B": 1500 - k / 2, "C": 1500},
            {"A": [2, 1], "B": [0, 0], "C": [0, 0]},
            1,
        )
        for (home, away), outcome in zip(fixtures, outcomes):
            gap = (rating[home] - rating[away]) / 400
            chance *= chances(link, gap * np.log(10), 1)[outcome]
            change = k * (1 - outcome / 2 - 1 / (1 + 10**-gap))
            for team, sign, points in ((home, 1, 2 - outcome), (away, -1, outcome)):
                rating[team] += sign * change
                tally[team] = [tally[team][0] + points, tally[team][1] + (points == 2)]
        ordered = sorted(tally.values(), reverse=True)
        for team, own in tally.items():
            mean_points[team] += chance * own[0]
            for place in range(3):
                exact[team, place] += chance * (ordered[place] == own) / ordered.count(own)
    for row in ledger.simulate(runs=200_000):
        assert row.positions == approx([exact[row.team, place] for place in range(3)], abs=0.005)
        assert row.expected_points == approx(mean_points[row.team], abs=0.015)


def test_scores_are_drawn_from_the_ledgers_own():
    slots = score_slots([(7, 0)] * 3000 + [(5, 5)] * 3000)
    wins, draws, losses = (
        Counter(slots[i * SCORE_SLOTS : (i + 1) * SCORE_SLOTS]) for i in range(3)
    )
    assert [each.most_common(1)[0][0] for each in (wins, draws, losses)] == [(7, 0), (5, 5), (0, 1)]


def test_a_tournament_is_not_made_into_a_round_robin(ledger):
    play(ledger, "2024-01-06 A 1-0 B", "2024-01-06 C 1-0 D", type="world-cup-early")
    with pytest.raises(InvalidInput, match="not a league"):
        ledger.simulate()
