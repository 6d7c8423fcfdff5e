"""Where a season's matches are played, as far as that gives a side an advantage."""

from typing import NamedTuple

from ledger.competition.season import SeasonSoFar
from ledger.model import Fact

# Whose ground a match is on: that of the side named first, of the other, of neither, or of
# whichever is one of the tournament's hosts.
HOME, AWAY, NEUTRAL, HOSTS = 1, -1, 0, 2
NO_MATCH = 3


class Grounds(NamedTuple):
    """Where a season's matches are played, for those that are not stored."""

    usual: int
    hosts: set[int]


def grounds_of(season: SeasonSoFar, has_home_side: bool) -> Grounds:
    """Most of a tournament's matches are on neutral ground, and the rest show who its hosts are."""
    matches = season.matches(1)
    if has_home_side and 2 * sum(match.neutral for match in matches) > len(matches):
        return Grounds(HOSTS, {match.home_id for match in matches if not match.neutral})
    return Grounds(HOME if has_home_side else NEUTRAL, set())


def ground_of(match: Fact, grounds: Grounds) -> int:
    return NEUTRAL if match.neutral or grounds.usual == NEUTRAL else HOME
