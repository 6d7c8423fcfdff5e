"""A replay as a story: each match, each team's journey, the rounds and the upsets."""

from collections.abc import Iterator, Sequence
from datetime import date
from heapq import nsmallest

from ledger.competition.rounds import leaders, split_into_rounds
from ledger.competition.season import SeasonSoFar
from ledger.model import Journey, Match, Message, Replayed, Round
from ledger.rating.replay import Replay
from ledger.services.choosing import choose_matches, choose_season, view_under
from ledger.services.rule_files import RulesLike
from ledger.store import timeline
from ledger.store.book import Book
from ledger.store.match_records import RATING_FIELDS, match_records
from ledger.store.matches import Where
from ledger.store.seasons import whole_season
from ledger.values.dates import DateLike
from ledger.values.scores import parse_score

_UPSETS = 5


def replay(
    book: Book,
    *,
    competition: str | None = None,
    season: str | None = None,
    start: DateLike | None = None,
    end: DateLike | None = None,
    fresh: bool = False,
    rules: RulesLike | None = None,
) -> Replayed:
    """Walk a season or a period, storing nothing. With `fresh`, everyone starts it level."""
    where, span = choose_matches(book, competition, None, start, end)._replace(played=True), None
    view_under(book, rules)
    if season is not None or (competition is not None and (start, end) == (None, None)):
        where = where.within(span := choose_season(book, competition, season))
    matches = match_records(book, where)
    matches = _from_level(book, where, matches) if fresh else matches
    period = [str(matches[end].date) if matches else book.today for end in (0, -1)]
    title = Message("replay_title", rules=book.rulebook.names(*period))
    if span or not matches:
        title.values["season"] = (
            book.competitions.title(span.season.id) if span else Message("no_results")
        )
    else:
        title.values |= {"first": matches[0].date, "last": matches[-1].date}
    decided = [m for m in matches if m.expected is not None and _lead(m)]
    upsets = [
        m for m in nsmallest(_UPSETS, decided, key=_winners_chance) if _winners_chance(m) < 0.5
    ]
    rounds = list(_rounds(book, whole_season(book, span, where.end), matches)) if span else []
    return Replayed(str(title), matches, _journeys(matches), rounds, upsets)


def _from_level(book: Book, where: Where, matches: list[Match]) -> list[Match]:
    rated = [match.id for match in matches if match.expected is not None]
    feed = timeline.feed(book, where._replace(ids=rated))._replace(dated=())
    trace = Replay(book.rulebook, timeline.roster(book)._replace(start_ratings={})).run(feed)
    ratings = {
        match_id: {field: getattr(trace, name)[i] for name, field in RATING_FIELDS.items()}
        for i, match_id in enumerate(feed.schedule.id)
    }
    return [match._replace(**ratings.get(match.id, {})) for match in matches]


def _sides(matches: Sequence[Match]) -> Iterator[tuple[str, float, float]]:
    """Each team's rating before and after each rated match."""
    for match in matches:
        if match.expected is not None:
            yield match.home, match.home_rating_before or 0.0, match.home_rating_after or 0.0
            yield match.away, match.away_rating_before or 0.0, match.away_rating_after or 0.0


def _journeys(matches: Sequence[Match]) -> list[Journey]:
    held: dict[str, list[float]] = {}
    for team, before, after in _sides(matches):
        held.setdefault(team, []).extend((before, after))
    journeys = (
        Journey(team, len(path) // 2, path[0], path[-1], path[-1] - path[0], max(path), min(path))
        for team, path in held.items()
    )
    return sorted(journeys, key=lambda journey: (-journey.end, journey.team))


def _winners_chance(match: Match) -> float:
    expected = match.expected or 0.0
    return expected if _lead(match) > 0 else 1 - expected


def _lead(match: Match) -> int:
    score = parse_score(match.score)
    return score.home - score.away


def _rounds(book: Book, season: SeasonSoFar, matches: Sequence[Match]) -> Iterator[Round]:
    if not season.structure.tables or len(season.groups(1)) > 1:
        return  # there is no one leader
    played, by_id = season.played(season.league_stage()), {match.id: match for match in matches}
    rounds = split_into_rounds(played, len(season.teams(1)))
    tops = leaders(season, rounds)
    for (number, facts), (day, leader, points) in zip(rounds.items(), tops):
        if shown := [by_id[fact.id] for fact in facts if fact.id in by_id]:
            moves = [(after - before, team) for team, before, after in _sides(shown)]
            rise, riser = max(moves, default=(None, None))
            fall, faller = min(moves, default=(None, None))
            lead = book.teams.names[leader], points
            yield Round(number, date.fromisoformat(day), *lead, riser, rise, faller, fall)
