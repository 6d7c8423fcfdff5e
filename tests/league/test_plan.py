"""Importing into a ledger that already has matches."""

import shlex

import pytest

from ledger import Conflict
from tests.helpers import SHARED, listing, needs_shared, play, ratings, results

FIRST, SECOND = "2024-03-02,A,B,1-0", "2024-03-09,C,D,2-2"


def test_a_longer_file_adds_only_what_is_new(ledger):
    ledger.import_files(results(FIRST))
    counts = ledger.import_files(results(FIRST, SECOND)).counts
    assert (counts["added"], counts["unchanged"], len(ledger.matches())) == (1, 1, 2)


def test_two_rows_for_a_pairing_and_date_are_two_matches(ledger):
    ledger.import_files(results(FIRST))
    for _ in range(2):
        ledger.import_files(results("2024-03-02,A,B,0-3", FIRST, FIRST))
    assert [match.score for match in ledger.matches()] == ["1-0", "0-3", "1-0"]


def test_the_same_match_with_its_sides_swapped_is_not_new(ledger):
    ledger.import_files(results(FIRST))
    assert ledger.import_files(results("2024-03-02,B,A,0-1")).counts["unchanged"] == 1


def test_fixtures_are_filled_and_moved_and_an_old_list_changes_nothing(ledger):
    fixtures = results("2024-03-02,A,B,", "2024-03-09,C,D,", "2024-03-16,B,A,", name="fixtures.csv")
    ledger.import_files(fixtures)
    ledger.import_files(results("2024-04-20,A,B,1-0", SECOND))
    assert ledger.import_files(fixtures).counts["unchanged"] == 3
    ledger.import_files(results("2024-03-30,B,A,"))
    assert listing(ledger) == ["2024-03-09 C 2-2 D", "2024-03-30 B v A", "2024-04-20 A 1-0 B"]


def test_last_seasons_unplayed_fixture_is_not_filled(ledger):
    ledger.import_files(results("2023-03-04,A,B,"))
    ledger.import_files(results("2024-03-02,A,B,1-0"))
    assert len(ledger.matches()) == 2


def test_several_fitting_fixtures_are_asked_about(ledger):
    ledger.import_files(results("2024-03-02,A,B,", "2024-03-30,A,B,"))
    with pytest.raises(Conflict, match="several fixtures fit"):
        ledger.import_files(results("2024-03-12,A,B,1-0"))


@pytest.mark.parametrize("row", ["2024-03-02,A,B,2-0", "2024-03-04,A,B,1-0"])
@pytest.mark.parametrize("choice", ["keep", "update", "add"])
def test_a_disagreement_shows_both_and_is_settled_as_asked(ledger, row, choice):
    ledger.import_files(results(FIRST))
    stored, theirs = "2024-03-02 A 1-0 B", "{0} {1} {3} {2}".format(*row.split(","))
    with pytest.raises(
        Conflict, match=r"line 2(.|\n)*file: +A(.|\n)*ledger: A 1-0 B on 2024-03-02"
    ):
        ledger.import_files(results(row, SECOND))
    assert listing(ledger) == [stored]
    ledger.import_files(results(row), on_conflict=choice)
    assert (
        listing(ledger) == {"keep": [stored], "update": [theirs], "add": [stored, theirs]}[choice]
    )


@pytest.mark.parametrize(
    "correct",
    [
        lambda ledger: ledger.edit_match(1, score="0-1"),
        lambda ledger: ledger.edit_match(1, date="2024-04-20"),
        lambda ledger: ledger.edit_match(1, home="C"),
        lambda ledger: ledger.remove_match(1),
        lambda ledger: (ledger.remove_match(1), ledger.remove_team("A")),
        lambda ledger: (ledger.remove_match(1), ledger.merge_teams("A", "C")),
    ],
)
def test_a_correction_is_never_silently_undone(ledger, correct):
    name = results(FIRST, SECOND)
    ledger.import_files(name)
    correct(ledger)
    corrected = ledger.matches(), ledger.teams()
    with pytest.raises(Conflict):
        ledger.import_files(name)
    ledger.import_files(name, on_conflict="keep")
    assert (ledger.matches(), ledger.teams()) == corrected
    assert ledger.check() == []


def test_a_corrected_detail_stays_but_one_changed_in_the_file_is_a_conflict(ledger):
    header = "date,home,away,score,type"
    ledger.import_files(results(f"{FIRST},cup", f"{SECOND},cup", header=header))
    ledger.edit_match(1, type="friendly")
    with pytest.raises(Conflict, match=r"1 row in conflict(.|\n)*line 3: they differ in type"):
        ledger.import_files(results(f"{FIRST},cup", f"{SECOND},league", header=header))


def test_an_import_that_was_undone_can_be_made_again(ledger):
    ledger.import_files(results(FIRST))
    ledger.undo()
    assert ledger.import_files(results(FIRST)).counts["added"] == 1


def test_a_dry_run_shows_the_columns_and_stores_nothing(ledger):
    receipt = ledger.import_files(results(FIRST, header="Date,Heim,Gast,FT"), dry_run=True)
    assert "home ← Heim" in receipt.lines[0]
    assert (receipt.counts["added"], ledger.path.exists()) == (1, False)


def test_a_new_team_that_looks_like_another_is_pointed_out_but_taken(ledger):
    play(ledger, "2024-02-03 Ashford 1-0 Austria", "2024-02-03 Brook 1-0 Australia")
    receipt = ledger.import_files(results("2024-03-02,Ashfrod,Brook,1-0"))
    assert receipt.notes[0].endswith("run:\n  ledger team merge Ashfrod Ashford")


@needs_shared
@pytest.mark.parametrize("order", [1, -1])
def test_one_season_from_two_sources_is_counted_once(ledger, cli, order):
    first, second = [
        SHARED / "files/fixturedownload/epl-2023-GMTStandardTime.csv",
        SHARED / "premier-league/E0_2324.csv",
    ][::order]
    ledger.import_files(first)
    commands = [
        line
        for line in cli(f"import {shlex.quote(str(second))}").err.splitlines()
        if "team alias" in line
    ]
    assert len(commands) == 4
    assert [cli(command.removeprefix("  ledger ")).code for command in commands] == [0] * 4
    ledger.import_files(second)
    assert [(season.competition, season.matches) for season in ledger.competitions()] == [
        ("E0", 380)
    ]
    assert (len(ratings(ledger)), ledger.table()[0].points) == (20, 91)


def test_leagues_of_different_teams_are_kept_apart(ledger):
    for letters in ("ABCDEF", "UVWXYZ"):
        rows = [f"2024-03-02,{home},{away},1-0" for home, away in zip(letters[::2], letters[1::2])]
        ledger.import_files(results(*rows, name=f"{letters}.csv"))
    assert [season.competition for season in ledger.competitions()] == [None, "UVWXYZ"]
