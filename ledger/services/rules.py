"""Starting a ledger, and choosing its rules."""

from collections.abc import Mapping

from ledger.model import Conflict, MatchType
from ledger.rating.match_types import type_name
from ledger.rating.rules import Rules
from ledger.services.rule_files import RulesLike, load_rules
from ledger.store import settings
from ledger.store.book import Book
from ledger.store.write import Write
from ledger.values.names import clean_name


def start(write: Write, rules: Rules, name: str | None) -> None:
    """Give a new ledger its rules and title, which no undo takes back."""
    write.book.use_rules(rules)
    if name is not None:
        settings.save_title(write.book.journal, clean_name(name, "name"))
    write.book.journal.reversals.clear()
    write.always_log = True
    write.say("started", rules=rules.name)


def show_rules(book: Book) -> Rules:
    """The rules that the ledger is rated by."""
    return book.rules


def use_rules(write: Write, rules: RulesLike) -> None:
    """Copy a preset, a TOML file or a `Rules` into the ledger, and rate everything again."""
    _change(write, load_rules(rules, write.book.rules))


def set_rules(write: Write, changes: Mapping[str, object] | None = None, /, **more: object) -> None:
    """Change some settings: `set_rules(k=24)`, or `set_rules({"weights.cup": 30})`."""
    old = write.book.rules
    new = old.changed({**(changes or {}), **more})
    for match_type in new.weights:
        old.find_type(match_type)
    # Changed rules do not pass for the preset that they came from.
    rates_differently = new._replace(default_type=old.default_type) != old
    if rates_differently and new.name == old.name and not old.name.endswith("(edited)"):
        new = new._replace(name=f"{old.name} (edited)")
    _change(write, new)


def add_type(write: Write, name: str, weight: float, kind: str | None = None) -> None:
    """Add a match type. Its weight is its K, under rules that go by type.

    Its `kind` is league, cup, friendly or international; by default, what its name says.
    """
    if (name := type_name(name)) in write.book.rules.weights:
        raise Conflict("type_exists", field="name", name=name)
    kinds = {} if kind is None else {name: kind}
    _change(write, write.book.rules.changed({"weights": {name: weight}, "kinds": kinds}))


def types_of(rules: Rules) -> list[MatchType]:
    return [
        MatchType(
            name, weight, rules.k_for(name), name == rules.default_type, rules.natures[name].kind
        )
        for name, weight in rules.weights.items()
    ]


def _change(write: Write, new: Rules) -> None:
    old = write.book.rules
    before, after = old.settings(), new.settings()
    changed = [key for key in after if before.get(key) != after[key]]
    write.say("rules_changed", before=old.name if old.name != new.name else None, after=new.name)
    for key in (key for key in changed if key != "name"):
        write.say("setting_changed", field=key, before=before.get(key), after=after[key])
    for name, nature in new.natures.items():
        if nature != old.natures.get(name):
            write.say("kind_stated", name=name, kind=nature.kind)
    only_weights = all(key == "name" or key.startswith("weights.") for key in changed)
    if new.k is not None and changed and only_weights:
        write.note("weights_unused", k=new.k)
    write.book.use_rules(new)
