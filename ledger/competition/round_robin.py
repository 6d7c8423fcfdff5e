"""Who meets whom in each round of a round-robin."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

Team = TypeVar("Team")
Rounds = list[list[tuple[Team, Team]]]


def round_robin(teams: Sequence[Team], meetings: int) -> Rounds[Team]:
    """De Werra's canonical schedule, which has the fewest breaks in the run of home and away.

    The first two teams are never at home together, nor are the next two, and so on. Each cycle
    swaps the grounds and starts a round later, which saves breaks unless there are four teams.
    """
    size = len(teams) - 1 + len(teams) % 2  # with an even number, one team stays out of the circle
    circle, shift = teams[:size], len(teams) != 4
    first: Rounds[Team] = []
    for turn in range(size):
        pairs = [(circle[turn], fixed) for fixed in teams[size:]]
        pairs = _swapped(pairs) if turn % 2 == 0 else pairs
        for step in range(1, size // 2 + 1):
            ahead, behind = circle[(turn + step) % size], circle[turn - step]
            pairs.append((ahead, behind) if step % 2 else (behind, ahead))
        first.append(pairs)
    return [
        (_swapped if cycle % 2 else list)(first[(turn + cycle * shift) % size])
        for cycle in range(meetings if len(teams) > 1 else 0)
        for turn in range(size)
    ]


def still_to_meet(rounds: Rounds[int], met: Iterable[tuple[int, int]]) -> Rounds[int]:
    """The rounds, less a meeting for each that there has been: on the same ground if possible."""
    unmatched = Counter(met)

    def is_new(pair: tuple[int, int]) -> bool:
        if is_met := unmatched[pair] > 0:
            unmatched[pair] -= 1
        return not is_met

    rounds = [list(filter(is_new, pairs)) for pairs in rounds]
    return [[(home, away) for home, away in pairs if is_new((away, home))] for pairs in rounds]


def _swapped(pairs: Iterable[tuple[Team, Team]]) -> list[tuple[Team, Team]]:
    return [(away, home) for home, away in pairs]
