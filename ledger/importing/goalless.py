"""Telling a 1-0 that is a score from one that says only who won."""

from ledger.importing.rows import Batch
from ledger.store.book import Book
from ledger.store.matches import Where

BARE_WINS = {(1, 0), (0, 1)}


def has_no_goals(book: Book) -> bool:
    """By the ledger's rules, or by its latest result."""
    latest = book.matches.columns(["no_goals"], Where(played=True), 1)
    return not book.rules.goals or any(latest["no_goals"])


def with_bare_wins(book: Book, batch: Batch) -> Batch:
    """The batch with its 1-0 and 0-1 marked, if the game is known to have no goals or a draw in
    the sheet shows that. An export has marked its own."""
    drafts = batch.drafts
    is_known = batch.source.no_goals or not book.rules.goals
    if batch.source.verbatim or not (is_known or drafts.no_goals or has_no_goals(book)):
        return batch
    scores = list(zip(drafts.home_score, drafts.away_score))
    said = drafts.no_goals or [False] * len(scores)
    marks = [mark or score in BARE_WINS for mark, score in zip(said, scores)]
    if is_known or all(mark or None in score for mark, score in zip(marks, scores)):
        return batch._replace(drafts=drafts._replace(no_goals=marks))
    return batch
