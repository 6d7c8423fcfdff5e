import pytest

from ledger.values.rounds import kind_of_round, round_number
from tests.helpers import play, ratings, results


@pytest.mark.parametrize(
    "name",
    [
        "Round 1/46",
        "Round 21/42",
        "Week 1/8",
        "Runde 1/16",
        "Round 1 of 16",
        "Quarter 2",
        "Semi-pro 3",
    ],
)
def test_these_rounds_are_not_knock_outs(name):
    assert kind_of_round(name) is None


@pytest.mark.parametrize(
    ("stage", "names"),
    [
        ("group", "Group A, GroupB, Gruppe 1, Gruppenphase, Matchday 3, Final round, League B"),
        ("play-off", "Play-off, Playoffs, Play-off semi-final, Relegation playout, Barrage"),
        ("early", "Round of 16, Last 32, R16, 1/8, 1/16-finals, Achtelfinale, Huitièmes de finale"),
        ("quarter-final", "Quarter-finals, Quarterfinal 2, QF, 1/4, 1/4 final, Quarts de finale"),
        ("final-four", "Semi-finals, Semifinale, 1/2 final, Final, Grand Final, Halbfinale"),
        ("final-four", "Third-place play-off, Play-off for third place, 3rd/4th Place Playoff"),
        ("final-four", "3rd/4th play-off, Third/fourth play-off, Third and fourth place play-off"),
        ("final-four", "Bronze final, Spiel um Platz 3, Match for third place"),
    ],
)
def test_a_stage_is_told_by_whole_words(stage, names):
    assert {name: kind_of_round(name) for name in names.split(", ")} == dict.fromkeys(
        names.split(", "), stage
    )


def test_a_round_that_counts_itself_has_its_number_and_earns_points(ledger):
    play(ledger, "2024-01-06 A 1-0 B", round="Round 1/46")
    assert (ledger.table()[0].points, round_number("Round 7/46"), round_number("Week 3 of 9")) == (
        3,
        7,
        3,
    )


def test_a_world_cups_third_place_play_off_is_late_and_protected(ledger):
    header = "date,home,away,score,tournament,round"
    ledger.import_files(
        results("2018-07-14,A,B,2-0,FIFA World Cup,Third-place play-off", header=header)
    )
    assert (ledger.match(1).match.type, ratings(ledger)) == (
        "world-cup-late",
        {"A": 1530, "B": 1500},
    )


@pytest.mark.parametrize("name", ["womens-friendly", "pre-season-friendlies", "county-cup"])
def test_a_users_own_friendly_or_cup_earns_no_league_points(ledger, name):
    play(ledger, "2024-01-06 A 1-0 B")
    ledger.add_type(name, 10)
    play(ledger, "2024-01-13 B 5-0 A", type=name)
    assert [(row.team, row.points) for row in ledger.table()] == [("A", 3), ("B", 0)]


def test_a_types_kind_is_stated_and_not_its_spelling(ledger):
    play(ledger, "2024-01-06 A 1-0 B")
    ledger.add_type("veterans", 10, kind="friendly")
    ledger.add_type("cup-of-cups", 10, kind="league")
    play(ledger, "2024-01-13 B 5-0 A", type="veterans")
    play(ledger, "2024-01-20 B 0-1 A", type="cup-of-cups")
    ledger.use_rules("club")
    assert [row.points for row in ledger.table()] == [6, 0]
    ledger.set_rules({"kinds.veterans": "league"})
    assert [row.points for row in ledger.table()] == [6, 3]
