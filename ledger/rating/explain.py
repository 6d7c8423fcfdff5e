"""The working behind one match's change of ratings."""

from collections.abc import Iterator

from ledger.model import Explanation, Message, Outcome, Working
from ledger.rating.formula import Terms, match_k, team_k, terms_of
from ledger.rating.replay import Replay
from ledger.rating.rules import Rules
from ledger.rating.state import played


def explain(
    replay: Replay,
    teams: tuple[int, int],
    names: tuple[str, str],
    outcome: Outcome,
    season: int = 0,
) -> Explanation:
    """The working of a rated match, were it played next. The replay stays as it is."""
    pair, rules, terms = replay.only(teams), replay.rules, terms_of(replay.rules, outcome)
    games = {team: played(pair.state.record, team) for team in (1, 2)}
    trace, steps = pair.add((1, 2), outcome, season)
    usual = match_k(pair.constants, terms.k, *pair.state.released_rank[1:])
    ks = [team_k(pair.constants, usual, games[team], pair.state.peak[team]) for team in games]

    def working(before: float, expected: float, actual: float, k: float, after: float) -> Working:
        return Working(before, expected, actual, k * terms.margin, after - before, after)

    [expected] = trace.expected
    home = working(trace.home_before[0], expected, terms.home_actual, ks[0], trace.home_after[0])
    away = working(
        trace.away_before[0], 1 - expected, terms.away_actual, ks[1], trace.away_after[0]
    )
    gap = home.before - away.before
    special = [Message("season_step", team=names[step.team_id - 1], step=step) for step in steps]
    special += _for_the_match(rules, terms, outcome, gap)
    special += [Message("top_ten", k=usual, usual=terms.k)] * (usual != terms.k)
    terms.k = usual
    for name, side, k in zip(names, (home, away), ks):
        special += _for_one_side(rules, terms, name, side, k)
    special += [Message("rounded")] * rules.whole_numbers
    return Explanation(home, away, gap, list(map(str, special)), rules.name)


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
