"""Which seasons are a league's, and of what tier, when nobody says."""

import re
from collections.abc import Sequence
from functools import cache

from ledger.competition.season import teams_in
from ledger.data import packaged
from ledger.model import Fact, Span
from ledger.store.book import Book
from ledger.store.matches import Where
from ledger.values.dates import days_between, shift
from ledger.values.names import name_key

HIGHEST_TIER = 99
_A_TOURNAMENT = 21  # days at most
_A_YEAR = 365


def tier_named_by(name: str, in_football: bool = True) -> int | None:
    """2 for 'Division 2' and, in football, for 'Championship' or 'E1'."""
    known, key = packaged("tiers"), name_key(name)
    if in_football and key in _named():
        return _named()[key]
    division, numbers = known["division"], known["numbers"]
    number = rf"[1-9](?:st|nd|rd|th)?|{'|'.join(numbers)}"
    forms = rf"(?:({number})(?:{division})|(?:{division})({number})|([1-9]))(?:{known['region']})?"
    if not (found := re.fullmatch(forms, key)):
        return None
    word = next(filter(None, found.groups()))
    spelled = (tier for tier, words in enumerate(numbers, 1) if word in words.split("|"))
    return next(spelled, None) or int(word[0])


@cache
def _named() -> dict[str, int]:
    named = packaged("tiers")["named"]
    return {name_key(name): int(tier) for tier in named for name in named[tier]}


def is_on_the_side(book: Book, span: Span, matches: Sequence[Fact]) -> bool:
    """Whether it is a brief tournament among teams that have a league of their own."""
    competitions, row = book.competitions, span.season
    name = competitions.name_of(row.id)
    if not (name and matches) or row.tier is not None or not _is_brief(span):
        return False
    if re.search(packaged("tiers")["league"], name_key(name)):
        return False
    spans = competitions.spans()
    if not all(map(_is_brief, spans.pop(row.competition_id))):
        return False
    leagues = [each.season.id for its in spans.values() for each in its if not _is_brief(each)]
    period = shift(span.first, -_A_YEAR), shift(span.last, _A_YEAR)
    elsewhere = book.matches.teams_in(
        Where(*period, seasons=leagues, types=book.types_of("league"))
    )
    return 2 * len((teams := teams_in(matches)) & elsewhere) >= len(teams)


def _is_brief(span: Span) -> bool:
    return days_between(span.first, span.last) <= _A_TOURNAMENT
