"""Measuring how well rules forecast, and searching for better ones."""

from functools import partial
from typing import TYPE_CHECKING

from ledger.model import InvalidInput, Message
from ledger.rating.rulebook import Rulebook
from ledger.services.rule_files import RulesLike, load_rules
from ledger.store import timeline
from ledger.store.book import Book
from ledger.store.matches import Where
from ledger.values.dates import BEGINNING, DateLike, parse_period
from ledger.values.several import Several, flattened

if TYPE_CHECKING:  # these load NumPy, which the quick commands do without
    from ledger.forecast.evaluate import Evaluation, RatedMatches
    from ledger.forecast.tune import Tuning

_SEARCHED_SHARE = 0.7
_FEWEST_TO_TUNE = 50  # matches on each side of the split


def evaluate(
    book: Book,
    *rules: Several[RulesLike],
    start: DateLike | None = None,
    end: DateLike | None = None,
) -> "list[Evaluation]":
    """Score walk-forward forecasts under each set of rules (by default, the ledger's own).

    The last row is the base rates, which know nothing of the teams.
    """
    from ledger.forecast.evaluate import score

    first, last = parse_period(start, end)
    tried = [Rulebook.of(load_rules(r, book.rules)) for r in flattened(rules)] or [book.rulebook]
    position = (matches := _rated_matches(book, last)).position(first)
    if not len(results := matches.results[position:]):
        raise InvalidInput("nothing_to_evaluate")
    rows: list[Evaluation] = []
    for each in tried:
        book.progress(Message("busy_evaluating"), len(rows), len(tried))
        rows.append(score(each.names(BEGINNING, last), matches.forecasts(each, position), results))
    return [*rows, score("base rates", matches.base_rates(position), results)]


def tune(
    book: Book,
    *,
    split: DateLike | None = None,
    end: DateLike | None = None,
    rules: RulesLike | None = None,
) -> "Tuning":
    """Search for better rules on the matches before `split`, and test them on the rest.

    It stores nothing: pass the result's `rules` to `use_rules` to keep them.
    """
    from ledger.forecast.tune import tune

    day, last = parse_period(split, end)
    start = book.rulebook if rules is None else Rulebook.of(load_rules(rules, book.rules))
    whole = _rated_matches(book, last)
    if split is None and whole.dates:
        day = whole.dates[int(_SEARCHED_SHARE * len(whole.dates))]
    before, after = whole.position(day), len(whole.dates) - whole.position(day)
    if min(before, after) < _FEWEST_TO_TUNE:
        raise InvalidInput("too_few_to_tune", fewest=_FEWEST_TO_TUNE, before=before, after=after)
    return tune(start, whole.before(day), whole, partial(book.progress, Message("busy_tuning")))


def _rated_matches(book: Book, last: str) -> "RatedMatches":
    from ledger.forecast.evaluate import RatedMatches

    return RatedMatches(timeline.feed(book, Where(end=last)), timeline.roster(book), book.rulebook)
