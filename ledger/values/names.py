"""Names: what is allowed, when two are the same, and when one is a slip for another."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from ledger.data import packaged
from ledger.model import InvalidInput

LONGEST_NAME = 200
SHORTEST_SLIP = 4  # PSG and PSV are different clubs

# Controls, line separators, text-direction overrides and undecodable bytes.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_IGNORED = re.compile("[\\s.\\-\u2010-\u2015\u2212'‘’ʼʻ`\u00ad\u200b-\u200f\u2060\ufeff]")
_LATIN_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
# Unicode has no decomposition for these.
_STRUCK_LETTERS = str.maketrans("øłđħŧı", "oldhti")
_GARBLED = re.compile(
    "[£¤¥¦§¨©¬¯±²³µ¶¸¹¼½¾¿×÷†‡‰\ufffd]|[ÂÃ][\xa0-\xbf€‚ƒ„…ˆ‹Œ“”•˜™›œ]|[À-ÿ]{5}|(?<!\\w)[À-ÿ]{4}(?!\\w)"
)
_SQUAD = r"\b(?:u|under|o|over)?[ -]?\d+(?:st|nd|rd|th|s)?\b|\d+|[\s(]+(?:\w|[ivx]+|res\w*)[).]?$"
_CLUB_WORDS = r"\b(?:a?fc|cf|sc|ac|fk|sk|sv|cd|club)\b"


def clean_name(text: str, field: str = "team") -> str:
    """The name of a team, competition, season, round or the like, as it is stored and shown."""
    name = str(text).strip()
    if _CONTROL.search(name):
        raise InvalidInput("name_has_controls", field=field, value=name)
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not name_key(name):
        raise InvalidInput("name_empty", field=field)
    if len(name) > LONGEST_NAME:
        raise InvalidInput("name_too_long", field=field, value=name, limit=LONGEST_NAME)
    return name


def clears(given: object) -> bool:
    """Whether a user means 'remove this value'."""
    return isinstance(given, str) and given.strip().lower() in ("", "none")


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Equal for names that differ only by case, spacing, light punctuation or Latin accents."""
    if name.isascii():
        return _IGNORED.sub("", name.lower())
    letters = unicodedata.normalize(
        "NFKD", unicodedata.normalize("NFKD", name.replace("´", "'")).casefold()
    )
    plain = _LATIN_ACCENTS.sub("", letters.translate(_STRUCK_LETTERS))
    return unicodedata.normalize("NFC", _IGNORED.sub("", plain))


def other_spellings(key: str) -> list[str]:
    """The keys that mean the same: with "and" for &, or a nation's other names, as Türkiye."""
    plain = key.replace("&", "and")
    return _spellings().get(plain, [plain])


def is_garbled(name: str) -> bool:
    """Whether it has signs that no name holds, as text read in the wrong encoding does."""
    return not name.isascii() and bool(_GARBLED.search(name))


@cache
def _spellings() -> dict[str, list[str]]:
    groups = [[name_key(name) for name in group] for group in packaged("spellings")["same"]]
    return {key: group for group in groups for key in group}


def slips(name: str, known: Iterable[str]) -> list[str]:
    """The known names that one wrong, missing, extra or swapped letter would make this one."""
    from rapidfuzz.distance import OSA

    key = name_key(name)
    return [
        other
        for other in known
        if OSA.distance(key, other_key := name_key(other), score_cutoff=1) == 1
        and max(len(key), len(other_key)) >= SHORTEST_SLIP
        and not _sister_squads(name, other)
    ]


def shortenings(name: str, known: Iterable[str]) -> list[str]:
    """The known names that this one is cut down from, or adds to: Kings, for Kings Arms."""

    def words(text: str) -> set[str]:
        return set(map(name_key, re.sub(_CLUB_WORDS, "", text.casefold()).split()))

    def is_within(few: set[str], many: set[str]) -> bool:
        return bool(few) and all(any(each.startswith(word) for each in many) for word in few)

    own = words(name)
    return [
        other
        for other in known
        if is_within(own, words(other)) or is_within(words(other), own) or _abbreviates(name, other)
        if not _sister_squads(name, other)
    ]


def lookalikes(
    names: Iterable[str], known: Iterable[str], cutoff: int = 85
) -> list[tuple[str, str]]:
    """Pairs of a name and a known name that resembles it, the most alike first."""
    from rapidfuzz import fuzz, process

    cores = {other: _core(other) for other in known}
    by_outline: dict[str, list[str]] = {}
    for other in cores:
        by_outline.setdefault(_outline(other), []).append(other)
    scored = []
    for name in names:
        alike = process.extract(_core(name), cores, scorer=fuzz.ratio, score_cutoff=cutoff, limit=3)
        scored += [(-score, name, other) for _, score, other in alike]
        if len(shortened := by_outline.get(_outline(name), [])) <= 3:
            scored += [(-cutoff, name, other) for other in shortened if _abbreviates(name, other)]
    pairs = dict.fromkeys((name, other) for _, name, other in sorted(scored))
    return [pair for pair in pairs if not _sister_squads(*pair)]


def _outline(name: str) -> str:
    first, *rest = name.casefold().split()
    return first[:3] + "".join(word[0] for word in rest)


def _abbreviates(one: str, other: str) -> bool:
    """Whether each word of one is cut down from the other's: Man Utd and Manchester United."""
    from rapidfuzz.distance import LCSseq

    words = zip(map(name_key, one.split()), map(name_key, other.split()))
    return " " in one and all(LCSseq.similarity(*pair) == min(map(len, pair)) for pair in words)


def _core(name: str) -> str:
    return name_key(re.sub(_CLUB_WORDS, "", name.casefold().replace(".", ""))) or name


def _sister_squads(one: str, other: str) -> bool:
    """Whether the names differ only by a number or a squad suffix, as Rovers U11 and U12 do."""
    return len({name_key(re.sub(_SQUAD, "", name.casefold())) for name in (one, other)}) == 1
