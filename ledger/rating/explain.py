"""The working behind one match's change of ratings."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.model import Explanation, Message, Outcome, Working
from ledger.rating.formula import Terms, terms_of
from ledger.rating.replay import Replay, Step
from ledger.rating.rules import Rules


class Figures(NamedTuple):
    """What a replay wrote down for one match."""

    home_before: float
    away_before: float
    expected: float
    home_after: float
    away_after: float
    ks: tuple[float, float, float] | None = None  # the match's and each side's, if they go by team
    steps: Sequence[tuple[str, Step]] = ()  # into a new season, each with its team's name


def explain(
    replay: Replay,
    teams: tuple[int, int],
    names: tuple[str, str],
    outcome: Outcome,
    season: int = 0,
) -> Explanation:
    """The working of a rated match, were it played next. The replay stays as it is."""
    trace, steps = replay.only(teams).add((1, 2), outcome, season)
    figures = Figures._make([*(getattr(trace, name)[0] for name in Figures._fields[:-2]), None, ()])
    ks = next(zip(trace.own_k, trace.own_home_k, trace.own_away_k), None)
    named = [(names[step.team_id - 1], step) for step in steps]
    return explanation_of(replay.rules, outcome, names, figures._replace(ks=ks, steps=named))


def explanation_of(
    rules: Rules, outcome: Outcome, names: tuple[str, str], figures: Figures
) -> Explanation:
    terms = terms_of(rules, outcome)
    usual, *ks = figures.ks if figures.ks and rules.has_k_by_team else [terms.k] * 3

    def working(before: float, expected: float, actual: float, k: float, after: float) -> Working:
        return Working(before, expected, actual, k * terms.margin, after - before, after)

    expected = figures.expected
    home = working(figures.home_before, expected, terms.home_actual, ks[0], figures.home_after)
    away = working(figures.away_before, 1 - expected, terms.away_actual, ks[1], figures.away_after)
    gap = home.before - away.before
    special = [Message("season_step", team=name, step=step) for name, step in figures.steps]
    special += _for_the_match(rules, terms, outcome, gap)
    special += [Message("top_ten", k=usual, usual=terms.k)] * (usual != terms.k)
    terms.k = usual
    for name, side, k in zip(names, (home, away), ks):
        special += _for_one_side(rules, terms, name, side, k)
    special += [Message("rounded")] * rules.whole_numbers
    return Explanation(home, away, gap, list(map(str, special)), rules.name)


def goes_by_outcome(rules: Rules, outcome: Outcome) -> bool:
    """Whether K and the special rules are the same for all such matches, whoever plays."""
    limits = rules.cap or rules.floor is not None or terms_of(rules, outcome).protected
    return not (limits or rules.has_k_by_team)


def _for_the_match(rules: Rules, terms: Terms, outcome: Outcome, gap: float) -> Iterator[Message]:
    if terms.advantage:
        yield Message("home_advantage", points=terms.advantage)
    if rules.cap and abs(gap + terms.advantage) > rules.cap:
        yield Message("gap_capped", cap=rules.cap)
    if terms.margin != 1:
        yield Message("goal_margin", factor=terms.margin)
    if rules.score_table != "none":
        yield Message("score_from_table")
    if rules.extra_time_share and outcome.extra_time and outcome.home_score != outcome.away_score:
        yield Message("won_in_extra_time", share=rules.extra_time_share)
    if outcome.shootout and outcome.home_score != outcome.away_score:
        yield Message("shootout_ignored")
    elif outcome.shootout:
        actual = terms.home_actual, terms.away_actual
        winner, loser = actual if outcome.shootout == "home" else actual[::-1]
        yield Message("shootout_counted", winner=winner, loser=loser)


def _for_one_side(
    rules: Rules, terms: Terms, team: str, side: Working, k: float
) -> Iterator[Message]:
    loss = side.k * (side.expected - side.actual)
    if k != terms.k:
        yield Message("own_k", team=team, k=k, usual=terms.k)
    if loss > 0 and terms.protected:
        yield Message("protected", team=team, points=loss)
    elif loss > 0 and rules.floor is not None and side.before - loss < rules.floor:
        yield Message("floored", team=team, floor=rules.floor)
