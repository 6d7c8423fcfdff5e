"""Searching for better rules on earlier matches, and judging them on later ones."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from ledger.forecast.evaluate import Evaluation, Record, ranked_probability_score, score
from ledger.forecast.link import BINS, bin_centre, chances, fit, histogram
from ledger.rating.compiled import compiled
from ledger.rating.formula import LOSS, WIN
from ledger.rating.rules import MARGINS, Rules

# Plausible values at D 400. A finer or wider search finds noise.
_KS = (10, 13, 16, 20, 24, 28, 34, 40)
_HOME_ADVANTAGES = (0, 50, 100)
_REGRESSIONS = (0.0, 0.1, 0.2, 0.3)
_WARM_UP = 0.2  # the share of the earlier matches in which ratings are still settling


class Tuning(NamedTuple):
    rules: Rules
    split: str  # the first day of the matches that the search never saw
    searched_matches: int
    candidates: int
    current: Evaluation
    tuned: Evaluation
    gain: float  # in ranked probability score
    standard_error: float
    real_gain: bool


def candidates(rules: Rules, earlier: Record) -> list[Rules]:
    """The rules as they are, then their variations. Types keep their relative weights."""
    scale = rules.divisor / 400
    outcomes = Counter(np.asarray(earlier.feed.schedule.outcome).tolist())
    usual_k = (
        sum(rules.k_for(earlier.feed.outcomes[i].type) * n for i, n in outcomes.items())
        / outcomes.total()
    )
    regressions = (
        _REGRESSIONS if len(np.unique(earlier.feed.schedule.season)) > 1 else (rules.regression,)
    )
    found = [rules]
    for k, advantage, margin in product(_KS, _HOME_ADVANTAGES, MARGINS):
        varied = rules._replace(k=k * scale, home_advantage=advantage * scale, margin=margin)
        if rules.k is None and usual_k:
            weights = {
                name: round(weight * k * scale / usual_k, 1)
                for name, weight in rules.weights.items()
            }
            varied = varied._replace(k=None, weights=weights)
        found += [varied._replace(regression=regression) for regression in regressions]
    return found


def search(
    earlier: Record, options: Sequence[Rules], progress: Callable[[int, int], None]
) -> Rules:
    losses = []
    for rules in options:
        columns: Any = earlier.gaps(rules), earlier.at_home, earlier.results
        losses.append(compiled(_fitted_loss)(*columns))
        progress(len(losses), len(options))
    return options[losses.index(min(losses))]


def tune(
    rules: Rules, earlier: Record, whole: Record, progress: Callable[[int, int], None]
) -> Tuning:
    options = candidates(rules, earlier)
    best = search(earlier, options, progress)
    if best != rules:
        best = best._replace(name=f"{rules.name.removesuffix(' (tuned)')} (tuned)")
    start = len(earlier.dates)
    results = whole.results[start:]
    before, after = whole.forecasts(rules, start), whole.forecasts(best, start)
    gains = np.subtract(
        *(ranked_probability_score(f[:, WIN], f[:, LOSS], results) for f in (before, after))
    )
    gain, error = float(gains.mean()), float(gains.std(ddof=1) / len(gains) ** 0.5)
    current, tuned = score(rules.name, before, results), score(best.name, after, results)
    return Tuning(
        best, whole.dates[start], start, len(options), current, tuned, gain, error, gain > 2 * error
    )


def _fitted_loss(gaps: Sequence[float], at_home: Sequence[int], results: Sequence[int]) -> float:
    """The total ranked probability score under the link that suits these gaps best."""
    counts = histogram(gaps, at_home, results, int(_WARM_UP * len(gaps)), len(gaps), 1.0)
    link, loss = fit(counts), 0.0
    for index in range(BINS):
        gap, home = bin_centre(index)
        home_win, _, away_win = chances(link, gap, home)
        for result in range(3):
            loss += counts[3 * index + result] * ranked_probability_score(
                home_win, away_win, result
            )
    return loss
