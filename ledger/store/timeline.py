"""The facts in replay order, and replays brought up to any day."""

from collections.abc import Iterator

from ledger.model import Fact
from ledger.rating.loop import Schedule
from ledger.rating.replay import Feed, Replay
from ledger.rating.state import NO_TIER, Divisions, Roster, State, resumed
from ledger.store import checkpoints
from ledger.store.book import Book
from ledger.store.matches import Where
from ledger.values.dates import shift

# A stretch between checkpoints replays in a few milliseconds. It grows with the number of
# teams, so that checkpoints never take more room than the matches do.
SHORTEST_STRETCH = 2000
_MATCHES_PER_TEAM = 2


def roster(book: Book) -> Roster:
    teams, seasons = book.teams.all, book.competitions.seasons
    starts = {team.id: team.start_rating for team in teams if team.start_rating is not None}
    size = max(seasons, default=0) + 1
    competition, tier = [0] * size, [NO_TIER] * size
    for season in seasons.values():
        competition[season.id] = season.competition_id if season.league else 0
        tier[season.id] = NO_TIER if season.tier is None else season.tier
    return Roster(starts, max(book.teams.names, default=0) + 1, Divisions(competition, tier))


def feed(book: Book, where: Where) -> Feed:
    """The results chosen, with the dated ratings of their period."""
    names = ["date", "id", "home_id", "away_id", "season_id", "outcome"]
    found = book.matches.columns(names, where._replace(played=True))
    positions = {code: position for position, code in enumerate(set(found["outcome"]))}
    outcome = list(map(positions.__getitem__, found["outcome"]))
    return Feed(
        found["date"],
        Schedule(found["id"], found["home_id"], found["away_id"], found["season_id"], outcome),
        list(map(book.outcome_of, positions)),
        list(book.dated.applying(where.start, where.end).values()),
    )


def stretches(book: Book, start: str, end: str) -> Iterator[tuple[str, Feed]]:
    """A period's feed in pieces of whole days, each with the day it starts."""
    size = max(SHORTEST_STRETCH, _MATCHES_PER_TEAM * len(book.teams.all))
    while (cut := book.matches.day_after(start, size)) and cut < end:
        cut = max(cut, shift(start, 1))
        yield start, feed(book, Where(start, shift(cut, -1)))
        start = cut
    yield start, feed(book, Where(start, end))


def resume(book: Book, day: str) -> tuple[str, Replay]:
    """A replay at the latest checkpoint up to the start of a day, and that checkpoint's day."""
    start, saved = checkpoints.latest(book.connection, day, State)
    teams = roster(book)
    state = saved and resumed(saved, teams, book.rulebook.on(start).initial_rating)
    return start, Replay(book.rulebook, teams, state, start)


def through(book: Book, day: str) -> Replay:
    """A replay at the end of a day."""
    start, replay = resume(book, shift(day, 1))
    replay.run(feed(book, Where(start, day)))
    replay.turn_to(day)
    return replay


def before(book: Book, match: Fact) -> Replay:
    """A replay that would take this result next."""
    start, replay = resume(book, match.date)
    facts = feed(book, Where(start, match.date))
    replay.run(facts, stop=facts.schedule.id.index(match.id))
    return replay
