"""The one rating step, and how rules turn a result into its terms."""

import math
from collections import namedtuple
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from ledger.data import packaged
from ledger.model import Outcome
from ledger.rating.compiled import compilable, inlined
from ledger.rating.margins import MARGINS
from ledger.rating.rules import Rules

WIN, DRAW, LOSS, UNRATED = 0, 1, 2, -1
TOP = 10
_LARGEST_EXPONENT = 700  # exp() overflows at 710


@dataclass(slots=True)
class Terms:
    """What the rules make of an outcome. Compiled loops get an array of records like this."""

    k: float
    margin: float
    advantage: float
    home_actual: float
    away_actual: float
    protected: bool
    league: bool
    result: int


# The rules in a form that can be compiled: every setting that is a number, with NaN for one that
# is off, and a few figures worked out from them.
_NUMBERS = [name for name, item in Rules()._asdict().items() if not isinstance(item, str | Mapping)]
if TYPE_CHECKING:
    Constants: TypeAlias = Any
else:
    Constants = namedtuple("Constants", [*_NUMBERS, "slope", "widest_gap", "k_by_team", "seasonal"])


def slope_of(rules: Rules) -> float:
    """What turns a gap in ratings into log odds."""
    return math.log(10) / rules.divisor


def constants_of(rules: Rules) -> Constants:
    slope, settings = slope_of(rules), rules._asdict()
    return Constants(
        **{
            name: math.nan if settings[name] is None else float(settings[name]) for name in _NUMBERS
        },
        slope=slope,
        widest_gap=min(rules.cap or math.inf, _LARGEST_EXPONENT / slope),
        k_by_team=rules.has_k_by_team,
        seasonal=rules.acts_between_seasons,
    )


@compilable
def result_of(scored: int, conceded: int) -> int:
    return WIN if scored > conceded else DRAW if scored == conceded else LOSS


def terms_of(rules: Rules, outcome: Outcome) -> Terms:
    result = result_of(outcome.home_score, outcome.away_score)
    home_actual, away_actual = _actual_scores(rules, outcome, result)
    goals = abs(outcome.home_score - outcome.away_score)
    nature = rules.natures[outcome.type]
    return Terms(
        k=rules.k_for(outcome.type),
        margin=MARGINS[rules.margin](goals) if goals else 1.0,
        advantage=rules.home_advantage if is_at_home(rules, outcome) else 0.0,
        home_actual=home_actual,
        away_actual=away_actual,
        protected=rules.knockout_protection and outcome.knockout and nature.protected,
        league=is_in_league(rules, outcome),
        result=UNRATED if outcome.unrated else result,
    )


def is_at_home(rules: Rules, outcome: Outcome) -> bool:
    return rules.home_side and not outcome.neutral


def is_in_league(rules: Rules, outcome: Outcome) -> bool:
    return rules.natures[outcome.type].seasonal and not outcome.knockout


def _actual_scores(rules: Rules, outcome: Outcome, result: int) -> tuple[float, float]:
    lesser = 0.5 * (result == DRAW)  # for the side that did not win
    if rules.score_table != "none":
        fewer, more = sorted((outcome.home_score, outcome.away_score))
        row = (table := packaged("score_tables")[rules.score_table])[min(fewer, len(table) - 1)]
        lesser = row[min(more - fewer, len(row) - 1)] / 100
    if result != DRAW:
        lesser += rules.extra_time_share * outcome.extra_time
        winner_first = 1 - lesser, lesser
    elif outcome.shootout:
        winner_first = rules.shootout_win + (lesser - 0.5), rules.shootout_loss + (lesser - 0.5)
    else:
        return lesser, lesser
    is_homes = result == WIN or (result == DRAW and outcome.shootout == "home")
    return winner_first if is_homes else winner_first[::-1]


@inlined
def match_k(constants: Constants, k: float, home_rank: int, away_rank: int) -> float:
    """K for two teams with these places in the latest release. One with no place has 0."""
    are_top = 0 < home_rank <= TOP and 0 < away_rank <= TOP
    return float(constants.top_ten_k) if are_top and constants.top_ten_k > k else k


@inlined
def team_k(constants: Constants, k: float, games: int, peak: float) -> float:
    """K for one team, where the rules go by its experience and its best rating."""
    if peak >= constants.elite_rating and not math.isnan(constants.k_elite):
        return float(constants.k_elite)
    if games < constants.new_games and not math.isnan(constants.k_new):
        return float(constants.k_new)
    return k


@inlined
def rate(
    constants: Constants,
    rating: list[float],
    record: list[int],
    home: int,
    away: int,
    terms: Terms,
    home_k: float,
    away_k: float,
) -> float:
    """Move two teams' ratings and records by a result. Returns the home side's expected score."""
    home_before, away_before = rating[home], rating[away]
    lead = home_before + terms.advantage - away_before
    if abs(lead) > constants.widest_gap:
        lead = math.copysign(constants.widest_gap, lead)
    expected = 1.0 / (1.0 + math.exp(-lead * constants.slope))
    home_change = home_k * terms.margin * (terms.home_actual - expected)
    away_change = away_k * terms.margin * (expected - (1.0 - terms.away_actual))
    if terms.protected:
        home_change, away_change = max(home_change, 0.0), max(away_change, 0.0)
    if constants.whole_numbers:
        home_change, away_change = _nearest_whole(home_change), _nearest_whole(away_change)
    home_after, away_after = home_before + home_change, away_before + away_change
    if home_after < constants.floor or away_after < constants.floor:
        home_after = floored(constants, home_before, home_after)
        away_after = floored(constants, away_before, away_after)
    rating[home], rating[away] = home_after, away_after
    record[3 * home + terms.result] += 1
    record[3 * away + LOSS - terms.result] += 1
    return expected


@inlined
def floored(constants: Constants, before: float, after: float) -> float:
    """Nothing takes a rating below the floor, or further below it."""
    return max(after, min(before, float(constants.floor))) if after < constants.floor else after


@compilable
def _nearest_whole(change: float) -> float:
    # Halves go away from zero, so that one side's gain is the other's loss.
    return math.copysign(math.floor(abs(change) + 0.5), change)
