"""Ranks from ratings."""

from collections.abc import Iterable, Mapping, Sequence


def ranks(teams: Iterable[int], rating: Sequence[float] | Mapping[int, float]) -> dict[int, int]:
    """Each team's rank, best first. Equal ratings share one (1, 2, 2, 4) and keep their order."""
    first_place: dict[float, int] = {}
    ordered = sorted(teams, key=lambda team: rating[team], reverse=True)
    return {
        team: first_place.setdefault(rating[team], place) for place, team in enumerate(ordered, 1)
    }
