"""A ledger's rules through time."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ledger.rating.rules import STANDING, Rules
from ledger.values.dates import BEGINNING


class Rulebook(NamedTuple):
    by_start: Mapping[str, Rules]  # each from the start of a day, in order, the first from ever

    @classmethod
    def of(cls, rules: "Rules | Rulebook") -> "Rulebook":
        return rules if isinstance(rules, Rulebook) else cls({BEGINNING: rules})

    def on(self, day: str) -> Rules:
        return self.by_start[self.start_of(day)]

    def start_of(self, day: str) -> str:
        """The day that the rules in force on this one came in."""
        return max((start for start in self.by_start if start <= day), default=BEGINNING)

    def names(self, first: str, last: str) -> str:
        """Those of the rules in force in a period."""
        later = (rules for start, rules in self.by_start.items() if first < start <= last)
        return " → ".join(dict.fromkeys(rules.name for rules in (self.on(first), *later)))

    def using(self, rules: Rules, start: str) -> "Rulebook":
        """With these from a day until the next change."""
        return _tidied({**self.by_start, start: rules}, rules)

    def changed(self, change: Callable[[Rules], Rules], start: str | None) -> "Rulebook":
        """With a change to all its rules; or from a day, until other rules or values come in."""
        if start is None:
            return _tidied(new := {d: change(r) for d, r in self.by_start.items()}, new[BEGINNING])
        old = self.on(start)
        new = {**self.by_start, start: (first := change(old))}
        before = _marks(old)
        keys = [
            "preset",
            *(key for key, value in _marks(first).items() if value != before.get(key)),
        ]
        for day in (day for day in self.by_start if day > start):
            if any(_marks(self.by_start[day]).get(key) != before.get(key) for key in keys):
                break
            new[day] = change(self.by_start[day])
        return _tidied(new, first)


def _marks(rules: Rules) -> dict[str, object]:
    return rules.settings() | {"name": None, "preset": rules.name.removesuffix(" (edited)")}


def _tidied(by_start: Mapping[str, Rules], like: Rules) -> Rulebook:
    """In order, with what has no date as it is in `like`, and without changes of nothing."""
    standing, kept = {name: getattr(like, name) for name in STANDING}, dict[str, Rules]()
    for start, rules in sorted(by_start.items()):
        weights = {**like.weights, **rules.weights}
        rules = rules._replace(natures=like.natures, weights=weights, **standing)
        if not kept or rules != kept[max(kept)]:
            kept[start] = rules
    return Rulebook(kept)
