"""What the goals model believes of each team, and the constants that it learns by.

Strength and openness are in log goals. A doubt is a variance.
"""

import math
from typing import NamedTuple

from ledger.rating.state import Roster


class Habits(NamedTuple):
    """docs/forecasts.md says how these were chosen."""

    # Doubt added each day, for a team that plays in a league and for one that does not.
    league_strength_drift: float = 2e-5
    league_openness_drift: float = 9.8e-7
    strength_drift: float = 2.3e-5
    openness_drift: float = 7.4e-7
    scoring_drift: float = 3.3e-7
    advantage_drift: float = 5.1e-8
    # A team of which nothing is known, outside an established league.
    stranger_gap: float = 0.1  # below its first opponent
    stranger_doubt: float = 0.28
    stranger_openness_doubt: float = 0.015
    founder_doubt: float = 0.08  # in a league's first season
    # Between seasons. Gaps and doubts are in standard deviations of the league's strengths, which
    # are further apart among amateurs.
    regression: float = 0.0067
    summer_doubt: float = 0.05
    newcomer_gap: float = 0.94
    newcomer_doubt: float = 0.61
    newcomer_openness_doubt: float = 0.001
    least_spread: float = 0.15
    move_doubt: float = 0.0041  # in log goals, for a team that changes division
    tier_gap: float = 0.3
    tier_pull: float = 0.13
    # The ledger's matches as a whole, before the first.
    scoring: float = math.log(1.35)
    scoring_doubt: float = 0.2
    advantage: float = 0.13
    advantage_doubt: float = 0.003
    draw_boost: float = 1.1  # on what independent scores would give
    # A rating that a user has given, in log odds.
    rating_worth: float = 0.4
    rating_doubt: float = 0.03


HABITS = Habits()


class Belief(NamedTuple):
    strength: float
    openness: float  # how many goals its matches hold
    strength_doubt: float
    openness_doubt: float


class Beliefs(NamedTuple):
    # By team.
    strength: list[float]
    openness: list[float]
    strength_doubt: list[float]  # infinite until something is known
    openness_doubt: list[float]
    last_day: list[int]  # 0 until it has played
    dated: list[int]  # whether it has been given a rating from a day
    season: list[int]  # its latest in a league
    # By season.
    opened: list[int]
    closed: list[int]
    previous: list[int]
    appearances: list[int]
    strength_sum: list[float]
    square_sum: list[float]
    openness_sum: list[float]
    # By competition.
    latest_season: list[int]
    pool: list[int]  # leagues whose teams have met
    # One figure each.
    scoring: list[float]
    scoring_doubt: list[float]
    advantage: list[float]
    advantage_doubt: list[float]
    top_level: list[float]  # the average strength in the highest tier
    day: list[int]


def resumed(saved: Beliefs | None, roster: Roster, habits: Habits = HABITS) -> Beliefs:
    """Saved beliefs, or none, brought in line with the teams and seasons that exist now."""
    competitions = roster.divisions.competition
    sizes = {
        "strength": roster.teams,
        "opened": len(competitions),
        "latest_season": max(competitions) + 1,
        "scoring": 1,
    }
    blanks = {"strength_doubt": math.inf, "openness_doubt": habits.stranger_openness_doubt}
    columns, size = [], 0
    for name, kind in Beliefs.__annotations__.items():
        size = sizes.get(name, size)
        column = getattr(saved, name)[:size] if saved else []
        blank = blanks.get(name, getattr(habits, name, 0.0 if kind == list[float] else 0))
        rest = range(len(column), size)
        columns.append([*column, *(rest if name == "pool" else [blank] * len(rest))])
    return Beliefs._make(columns)
