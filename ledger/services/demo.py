"""An invented league, part-way through its second season."""

import random
from collections.abc import Iterator
from datetime import date, timedelta

from ledger.competition.round_robin import round_robin

NAME = "Valley League"

# Each club's chance of scoring in each of a match's attacks.
_CLUBS = {
    "Ashford Town": 0.23,
    "Brookside": 0.20,
    "Castle Rovers": 0.18,
    "Dunmere United": 0.16,
    "Elm Park": 0.15,
    "Foxley Athletic": 0.13,
    "Glen Wanderers": 0.11,
    "Harbour City": 0.09,
}
_ATTACKS = {"home": 10, "away": 8}
_ROUNDS_PLAYED = 9  # of the second season


def demo_matches(today: date) -> Iterator[dict[str, object]]:
    """The same results every time, dated so that the next round is still to come."""
    luck, clubs = random.Random(4), list(_CLUBS)
    last_saturday = today - timedelta((today.weekday() - 5) % 7 or 7)
    opening_day = last_saturday - timedelta(weeks=2 * (_ROUNDS_PLAYED - 1))
    for start in (opening_day - timedelta(weeks=52), opening_day):
        for number, pairings in enumerate(round_robin(clubs, meetings=2)):
            day = start + timedelta(weeks=2 * number)
            for home, away in pairings:
                goals = (
                    sum(luck.random() < _CLUBS[club] for _ in range(attacks))
                    for club, attacks in zip((home, away), _ATTACKS.values())
                )
                score = tuple(goals) if day <= last_saturday else None
                yield {"date": day, "home": home, "away": away, "score": score, "round": number + 1}
