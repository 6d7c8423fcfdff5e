"""Internationals that had to have a winner, but ended level with no shoot-out."""

from ledger.model import Fact
from ledger.store.book import Book
from ledger.store.matches import Where
from ledger.values.dates import days_between, shift

_BETWEEN_LEGS = 10  # days
_BETWEEN_GROUP_MATCHES = 150  # days


def unsettled_deciders(book: Book, since: str) -> list[Fact]:
    """Knock-out matches, and second legs that left the tie level. The latest come first."""
    kinds, natures = book.types_of("international"), book.natures
    types = [t for t in kinds if not book.type_names[t].startswith("minor-tournament")]
    matches = book.matches.facts(Where(shift(since, -_BETWEEN_LEGS), played=True, types=types))
    met: dict[tuple[int, int], Fact] = {}
    found = []
    for match in matches:
        first, met[match.teams] = met.get(match.teams[::-1]), match
        if match.home_score != match.away_score or match.shootout or match.date < since:
            continue
        if first and days_between(first.date, match.date) <= _BETWEEN_LEGS:
            is_final = match.knockout or natures[match.type_id].protected
            # Elsewhere away goals may have counted, and a group may have a double-header.
            is_level = first.home_score == first.away_score
            if is_level and (is_final or _is_lone_tie(first, match, matches)):
                found.append(match)
        elif match.knockout:
            found.append(match)
    return found[::-1]


def _is_lone_tie(first: Fact, second: Fact, matches: list[Fact]) -> bool:
    """Whether the legs had one score, and were one team's only matches for months."""
    reach = shift(first.date, -_BETWEEN_GROUP_MATCHES), shift(second.date, _BETWEEN_GROUP_MATCHES)
    near = [m for m in matches if reach[0] <= m.date <= reach[1] and m.type_id == second.type_id]
    fewest = min(sum(team in match.teams for match in near) for team in second.teams)
    return first.home_score == second.home_score and fewest == 2
