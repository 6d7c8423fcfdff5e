"""Putting new matches into a competition and a season."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, partial
from itertools import islice
from typing import Any

from ledger.api.lookup import has_a_table
from ledger.league.labels import meant_label, same_label
from ledger.league.seasons import EVIDENCE, LONGEST_SEASON, Game, Run, infer_seasons
from ledger.rating.match_types import is_friendly
from ledger.store.book import Book
from ledger.store.matches import Where
from ledger.values.dates import shift

_TEAMS_ASKED = 7


def usual_competition(
    book: Book, teams: Collection[int], type_id: int, day: str, among: Collection[int] | None = None
) -> int | None:
    """The ledger's only competition, else the one where most of these teams last played."""
    spans = {
        c: found for c, found in book.competitions.spans().items() if among is None or c in among
    }
    if not is_friendly(book.type_names[type_id]):
        leagues = list(
            islice((c for c in spans if len(spans) == 1 or has_a_table(book, spans[c])), 2)
        )
        if len(leagues) == 1:
            return leagues[0]
    latest = book.matches.last_day(Where(end=day)) or day
    recent = Where(shift(latest, -LONGEST_SEASON), shift(day, LONGEST_SEASON), types=[type_id])
    votes: Counter[int] = Counter()
    for team in islice(teams, _TEAMS_ASKED):
        where = recent._replace(teams=[team])
        for fact in book.matches.facts(where._replace(end=day), last=1) or book.matches.facts(
            where, last=1
        ):
            votes[book.competitions.seasons[fact.season_id].competition] += 1
    return next(
        (c for c, number in votes.items() if 2 * number > votes.total() and c in spans), None
    )


def labelled_seasons(
    book: Book, competition: int, labels: Collection[str], typed: bool = False
) -> dict[str, int]:
    """The season of each label, made if need be. A `typed` '2023' may mean '2023-24'."""
    ids = book.competitions.labels(competition)
    known, stored_as = list(ids), {}
    for label in labels:
        if (same := (meant_label if typed else same_label)(label, known)) is None:
            known.append(same := label)
        stored_as[label] = same
    new = known[len(ids) :]
    if new:
        ids |= zip(new, book.competitions.add_seasons(competition, new))
    return {label: ids[same] for label, same in stored_as.items()}


def seasons_for(
    book: Book, competition: int, columns: Mapping[str, Sequence[Any]], typed: bool = False
) -> list[int]:
    """The season of each new match of one competition: that of its label, else inferred."""
    dates, labels = columns["date"], columns.get("season")
    given = labelled_seasons(
        book, competition, [each for each in dict.fromkeys(labels or ()) if each], typed
    )
    if labels and all(labels):
        return list(map(given.__getitem__, labels))

    known = [
        Run(span.season.label, span.first, span.last, partial(_stored_games, book, span.season.id))
        for span in book.competitions.spans(competition).get(competition, ())
    ]
    games = _new_games(columns)
    for label, season in given.items():
        days = [day for day, other in zip(dates, labels or ()) if other == label]
        stored_label = book.competitions.seasons[season].label
        known.append(Run(stored_label, min(days), max(days), partial(games, min(days), max(days))))
    by_day = infer_seasons(sorted(set(dates)), games, sorted(known, key=lambda run: run.first))
    inferred = labelled_seasons(book, competition, list(dict.fromkeys(by_day.values())))
    seasons = list(map({day: inferred[label] for day, label in by_day.items()}.__getitem__, dates))
    return (
        [given[label] if label else season for label, season in zip(labels, seasons)]
        if labels
        else seasons
    )


def _stored_games(book: Book, season: int) -> list[Game]:
    facts = book.matches.facts(Where(seasons=[season]), last=EVIDENCE)
    return [Game(fact.date, fact.home_id, fact.away_id, fact.round, fact.played) for fact in facts]


def _new_games(columns: Mapping[str, Sequence[Any]]) -> Callable[[str, str], list[Game]]:
    dates, homes, aways, scores = (
        columns[name] for name in ("date", "home_id", "away_id", "home_score")
    )
    rounds = columns.get("round")

    @cache
    def by_date() -> list[int]:
        return sorted(range(len(dates)), key=dates.__getitem__)

    def games(first: str, last: str) -> list[Game]:
        order = by_date()
        rows = order[
            bisect_left(order, first, key=dates.__getitem__) : bisect_right(
                order, last, key=dates.__getitem__
            )
        ]
        # A pause is judged by the matches on either side of it.
        del rows[EVIDENCE // 2 : -EVIDENCE // 2]
        return [
            Game(dates[i], homes[i], aways[i], rounds[i] if rounds else None, scores[i] is not None)
            for i in rows
        ]

    return games
