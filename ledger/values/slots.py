"""Slots: what stands for a side of a tie until its team is known."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

_ORDINALS = {"winners?|first": 1, "runners?[ -]up|second": 2, "third": 3, r"(\d)(?:st|nd|rd|th)": 0}
_LETTERS = r"[A-Z](?:\s*/\s*[A-Z])*"
_OF_A_TIE = r"(?i)(w|l|winners?|losers?)[\s.]*(?:of )?(?:match|game|tie|m)?[\s#]*(\d{1,4})"
_UNKNOWN = (
    r"(?i)tb[acd]|to be (announced|confirmed|decided|determined)|(winners?|losers?|runners?[ -]up)"
    r"( of .+| (group|match|game|tie|semi|quarter|round|play-?off|path|[qs]f).*)"
    r"|.+ (path|play-?off) \w winners?"
)


class Slot(NamedTuple):
    """A tie's winner or loser, or a place: in one table, a group, or the best of several groups.
    In a season's first stage, a place is a seed."""

    kind: Literal["W", "L", "place"]
    number: int
    groups: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.kind != "place":
            return f"{self.kind}{self.number}"
        groups = "/".join(self.groups)
        return f"{self.number}{'' if re.fullmatch(f'({_LETTERS})?', groups) else ' '}{groups}"


@lru_cache(maxsize=4096)
def stored_slot(text: str) -> Slot | None:
    """From the form that `str` gives: W73, L101, 3, 1A, 3A/B/C or '1 North'."""
    if not (found := re.fullmatch(r"([WL]?)(\d{1,4}) ?(.*)", text)):
        return None
    if found[1]:
        return None if found[3] else Slot("W" if found[1] == "W" else "L", int(found[2]))
    # One group's name may have a stroke in it.
    several = re.fullmatch(_LETTERS, found[3])
    groups = tuple(found[3].split("/")) if several else (found[3],) * bool(found[3])
    return Slot("place", int(found[2]), groups)


def written_slot(name: str) -> Slot | None:
    """The slot that a file has in place of a team, such as 1B, W73 or 'Winner A'."""
    if found := re.fullmatch(_OF_A_TIE, name):
        return Slot("W" if found[1][0] in "Ww" else "L", int(found[2]))
    if found := re.fullmatch(rf"([1-4])({_LETTERS})", name):
        return Slot("place", int(found[1]), tuple(re.findall("[A-Z]", found[2])))
    for words, place in _ORDINALS.items():
        pattern = rf"(?i:(?:{words})(?: place)? (?:of |in )?(?:groups? )?)(?P<groups>{_LETTERS})"
        if found := re.fullmatch(pattern, name):
            return Slot(
                "place", place or int(found[1]), tuple(re.findall("[A-Z]", found["groups"]))
            )
    return None


def stands_for_a_team(name: str) -> bool:
    return bool(written_slot(name) or re.fullmatch(_UNKNOWN, name))


def could_be_a_team(name: str) -> bool:
    """A school has its class 1B, and a club its women's sides W1 and W2."""
    return bool(re.fullmatch(r"\d[A-Z]|[WLwl]\d", name))
