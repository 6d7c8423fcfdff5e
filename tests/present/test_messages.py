"""Errors and receipts are data, and the catalogues have the words for every one."""

import ast
import inspect
import pickle
import re

import pytest

from ledger import Conflict, InvalidInput, Ledger, LedgerError, Message
from ledger.present.wording import catalogue
from ledger.records import Receipt
from tests.helpers import ROOT, play, results

ERRORS = {code: entry for code, entry in catalogue("errors").items() if code != "subjects"}
REPORTS = catalogue("reads") | catalogue("writes") | catalogue("imports")
MAKERS = dict.fromkeys(["InvalidInput", "NotFound", "Conflict", "StorageError"], ERRORS)
MAKERS |= dict.fromkeys(["Message", "say", "note"], REPORTS)
NODES = [
    node
    for path in (ROOT / "ledger").rglob("*.py")
    if path.parent.name != "cli"
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
]


def codes_in(node):
    if isinstance(node, ast.IfExp):
        return codes_in(node.body) + codes_in(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def test_every_message_has_words_and_gives_them_their_values():
    checked = 0
    for call in (node for node in NODES if isinstance(node, ast.Call) and node.args):
        entries = MAKERS.get(getattr(call.func, "attr", None) or getattr(call.func, "id", None))
        given = {keyword.arg for keyword in call.keywords} | {"subject"}
        given |= {"match", "ids"} if "matches" in given else set()
        for code in codes_in(call.args[0]) if entries else ():
            required = re.sub(r"(?s)\[.*?\]", "", "".join(entries[code]))
            assert None in given or set(re.findall(r"\{(\w+)", required)) <= given, code
            checked += 1
    assert checked > 200


def test_no_words_are_left_unused_or_given_twice():
    texts = {node.value for node in NODES if isinstance(node, ast.Constant)}
    assert [c for c in ERRORS | REPORTS if c not in texts and not c.startswith("count_")] == []
    assert len(REPORTS) == sum(len(catalogue(name)) for name in ("reads", "writes", "imports"))


def test_only_advice_names_an_option_or_a_command():
    sentences = [e if isinstance(e, str) else e[0] for e in [*ERRORS.values(), *REPORTS.values()]]
    assert [each for each in sentences if re.search(r"--[a-z]|`ledger ", each)] == []


def refusal(call, *arguments, **options):
    with pytest.raises(LedgerError) as raised:
        call(*arguments, **options)
    return raised.value


def test_an_error_carries_its_field_and_candidates_and_has_three_voices(ledger, cli):
    play(ledger, "2024-01-06 Ashford 1-0 Brook")
    error = refusal(ledger.add_match, "Brook", "Ashfrod", "1-0")
    assert (error.code, error.field, error.candidates) == ("likely_slip", "away", ["Ashford"])
    plain = "There is no team 'Ashfrod': did you mean Ashford?"
    assert error.worded("plain") == plain
    assert (
        cli("match add Brook Ashfrod 1-0").err
        == f"Error: {plain} Add --create if it is a new team.\n"
    )
    assert str(error).endswith("(In Python: create=)")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("date", "soon"),
        ("date", "2199-01-01"),
        ("time", "25:00"),
        ("score", "x"),
        ("type", "x"),
        ("round", ""),
        ("away", "a"),
        ("shootout_winner", "C"),
        ("competition", "\x1b"),
        ("season", " "),
    ],
)
def test_a_form_could_tell_which_field_is_wrong(ledger, field, value):
    assert (
        refusal(ledger.add_match, **{"home": "A", "away": "B", "score": "1-1", field: value}).field
        == field
    )


def test_a_conflict_carries_the_matches_in_its_way_and_survives_pickling(ledger):
    play(ledger, "2024-01-06 A v B", "2024-01-13 A v B", again=True)
    error = pickle.loads(pickle.dumps(refusal(play, ledger, "2024-01-10 A 1-0 B")))
    assert (type(error), error.ids, "match 2, A v B" in str(error)) == (Conflict, [1, 2], True)


def test_a_receipt_is_events_and_advice(ledger):
    play(ledger, "2024-02-03 Ashford 1-0 Brook")
    [event] = ledger.edit_match(1, score="2-0").events
    assert (event.code, event.ids, event.values["versions"][1].score) == (
        "match_changed",
        [1],
        "2-0",
    )
    [advice] = ledger.import_files(results("2024-03-02,Ashfrod,Brook,1-0")).advice
    assert advice.values["commands"][0].candidates == ["Ashfrod", "Ashford"]
    assert advice.worded("plain") == "Some new teams look like others."


def test_a_users_braces_and_brackets_stay_text():
    name = "{team} [{day}]"
    assert str(Message("team_removed", team=name)) == f"Removed {name}."
    assert str(InvalidInput(name)) == name


@pytest.mark.parametrize("row", ["2024-03-02,A,a,1-0", "2199-03-02,A,B,1-0"])
def test_adding_editing_and_importing_refuse_a_match_in_the_same_words(ledger, row):
    play(ledger, "2024-01-06 A 1-0 B")
    draft = dict(zip(("date", "home", "away", "score"), row.split(",")))
    words = refusal(ledger.add_match, **draft).worded("plain")
    assert refusal(ledger.edit_match, 1, **draft).worded("plain") == words
    assert words in refusal(ledger.add_matches, [draft]).worded("plain")


def test_ledger_is_one_class_whose_help_shows_each_method_as_it_is_called():
    assert Ledger.__mro__ == (Ledger, object)
    for name, method in inspect.getmembers(Ledger, inspect.isfunction):
        first = next(iter(inspect.signature(method).parameters))
        assert (method.__name__, first, bool(method.__doc__) or name == "__repr__") == (
            name,
            "self",
            True,
        )
    assert inspect.signature(Ledger.undo).return_annotation is Receipt
