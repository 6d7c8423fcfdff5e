"""The site's pages: a model for each, and the query that fills it."""

from datetime import date
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from ledger.competition.structure import UNKNOWN
from ledger.model import (
    Bracket,
    History,
    Match,
    Prediction,
    RuleChange,
    Span,
    Standing,
    Standings,
    Table,
)
from ledger.rating.rules import Rules
from ledger.services.brackets import bracket_of
from ledger.services.forecaster import Forecaster
from ledger.services.histories import history_of
from ledger.services.predictions import predictions
from ledger.services.ratings import standings
from ledger.services.rules import rule_changes
from ledger.services.tables import points_table
from ledger.services.upcoming import coming_fixtures
from ledger.store import history, settings
from ledger.store.book import Book
from ledger.store.match_records import match_records, season_records
from ledger.store.matches import EVERY_MATCH, Where
from ledger.store.seasons import season_so_far
from ledger.values.dates import END

_IN_A_CARD = 8  # results, or fixtures
_TO_COME = ("scheduled", "postponed")
_FORECASTS = 2000  # fixtures


class SeasonName(NamedTuple):
    id: int
    competition: str
    label: str


class Masthead(NamedTuple):
    """What every page has."""

    title: str
    updated: date | None
    team_ids: dict[str, int]
    names_now: dict[str, str]  # by other and former names


class SeasonPage(NamedTuple):
    season: SeasonName
    earlier: SeasonName | None
    later: SeasonName | None
    table: Table | None
    bracket: Bracket | None
    results: list[Match]  # the latest first
    fixtures: list[tuple[Match, Prediction | None]]


class FrontPage(NamedTuple):
    standings: Standings
    season: SeasonName | None  # the one last played in, if it has a table
    table: Table | None
    results: list[Match]
    coming: list[Prediction]


class TeamPage(NamedTuple):
    history: History
    standing: Standing | None  # None for a guest, or a dormant team
    coming: list[Prediction]


class CompetitionsPage(NamedTuple):
    competitions: dict[str, list[SeasonName]]


class TeamsPage(NamedTuple):
    teams: list[str]


class RulesPage(NamedTuple):
    rules: Rules  # today's
    changes: list[RuleChange]
    types_used: set[str]


Page = FrontPage | SeasonPage | TeamPage | CompetitionsPage | TeamsPage | RulesPage


class Site:
    """One reading of a ledger. What several pages need is fetched when the first one asks."""

    def __init__(self, book: Book) -> None:
        self.book = book

    @cached_property
    def standings(self) -> Standings:
        return standings(self.book)

    @cached_property
    def ratings(self) -> dict[int, float]:
        return history.ratings_on(self.book, END)

    @cached_property
    def forecasts(self) -> dict[int | None, Prediction]:
        fixtures = coming_fixtures(self.book, EVERY_MATCH)[:_FORECASTS]
        found = predictions(Forecaster(self.book), fixtures) if fixtures else ()
        return {each.match_id: each for each in found}

    @cached_property
    def spans(self) -> dict[int, Span]:
        """By season, the latest to end first."""
        every = chain.from_iterable(self.book.competitions.spans().values())
        return {span.season.id: span for span in sorted(every, key=lambda s: s.last, reverse=True)}

    @cached_property
    def competitions(self) -> dict[str, list[SeasonName]]:
        found: dict[str, list[SeasonName]] = {}
        for season, span in self.spans.items():
            name = self.book.competitions.name_of(season)
            found.setdefault(name, []).append(SeasonName(season, name, span.season.label))
        return found


def masthead(site: Site, title: str | None = None) -> Masthead:
    book = site.book
    only_name = next(iter(site.competitions)) if len(site.competitions) == 1 else ""
    latest = book.matches.last_day(Where(end=book.today, played=True))
    return Masthead(
        title or settings.load_title(book.connection) or only_name,
        date.fromisoformat(latest) if latest else None,
        {name: team for team, name in book.teams.names.items()},
        {alias.name: book.teams.names[alias.team_id] for alias in book.teams.aliases},
    )


def front_page(site: Site) -> FrontPage:
    latest = season_page(site, next(iter(site.spans))) if site.spans else None
    return FrontPage(
        standings=site.standings,
        season=latest.season if latest else None,
        table=latest.table if latest else None,
        results=match_records(site.book, Where(end=site.book.today, played=True), _IN_A_CARD)[::-1],
        coming=list(islice(site.forecasts.values(), _IN_A_CARD)),
    )


def season_page(site: Site, season: int) -> SeasonPage:
    facts, matches = season_records(book := site.book, season)
    so_far = season_so_far(book, span := site.spans[season], END, facts)
    seasons = site.competitions[book.competitions.name_of(season)]
    place = [each.id for each in seasons].index(season)
    return SeasonPage(
        season=seasons[place],
        earlier=seasons[place + 1] if place + 1 < len(seasons) else None,
        later=seasons[place - 1] if place else None,
        table=points_table(book, span, so_far, site.ratings)
        if so_far.structure != UNKNOWN
        else None,
        bracket=bracket_of(book, span, so_far) if so_far.stored.ties else None,
        results=[match for match in reversed(matches) if match.status not in _TO_COME],
        fixtures=[(m, site.forecasts.get(m.id)) for m in matches if m.status in _TO_COME],
    )


def team_page(site: Site, team: int) -> TeamPage:
    name = site.book.teams.names[team]
    its = (each for each in site.forecasts.values() if name in (each.home, each.away))
    standing = next((row for row in site.standings if row.team == name), None)
    return TeamPage(history_of(site.book, team), standing, list(islice(its, _IN_A_CARD)))


def competitions_page(site: Site) -> CompetitionsPage:
    return CompetitionsPage(site.competitions)


def teams_page(site: Site) -> TeamsPage:
    return TeamsPage(list(site.book.teams.names.values()))


def rules_page(site: Site) -> RulesPage:
    book = site.book
    used = set(book.matches.columns(["type_id"], EVERY_MATCH)["type_id"])
    return RulesPage(book.rules, rule_changes(book), {book.type_names[type_id] for type_id in used})
