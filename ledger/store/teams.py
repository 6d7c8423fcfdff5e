"""Teams, their aliases and their dated ratings."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import select

from ledger.model import NotFound
from ledger.rating.replay import DatedRating
from ledger.rating.state import EVERYONE
from ledger.store import schema
from ledger.store.journal import Journal
from ledger.store.sql import forget, records, rows
from ledger.values.names import clean_name, lookalikes, name_key, other_spellings


class TeamRow(NamedTuple):
    id: int
    name: str
    key: str
    start_rating: float | None
    group_name: str | None
    ground: str | None


class AliasRow(NamedTuple):
    id: int
    name: str
    key: str
    team_id: int
    until: str | None


class TeamStore:
    """The directory of teams, for the length of one transaction."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._connection = journal, journal.connection

    @cached_property
    def all(self) -> list[TeamRow]:
        """In alphabetical order."""
        return records(self._connection, TeamRow, select(schema.teams).order_by(schema.teams.c.key))

    @cached_property
    def rows(self) -> dict[int, TeamRow]:
        return {team.id: team for team in self.all}

    @cached_property
    def names(self) -> dict[int, str]:
        return {team.id: team.name for team in self.all}

    @cached_property
    def alphabetical(self) -> dict[int, int]:
        return {team.id: place for place, team in enumerate(self.all)}

    @cached_property
    def aliases(self) -> list[AliasRow]:
        return records(self._connection, AliasRow, select(schema.aliases))

    def names_on(self, day: str) -> dict[int, str]:
        """What the teams were called then."""
        former = sorted(
            (row.until, row.team_id, row.name) for row in self._formers if row.until > day
        )
        return (
            self.names | {team: name for _, team, name in reversed(former)}
            if former
            else self.names
        )

    @cached_property
    def _formers(self) -> list[Any]:
        return [alias for alias in self.aliases if alias.until]

    @cached_property
    def grounds(self) -> dict[int, str]:
        return {team.id: team.ground for team in self.all if team.ground}

    @cached_property
    def _ids(self) -> dict[str, int]:
        ids = {alias.key: alias.team_id for alias in self.aliases} | {t.key: t.id for t in self.all}
        return {key.replace("&", "and"): team for key, team in ids.items() if "&" in key} | ids

    def find(self, name: str) -> int | None:
        return self.by_key(name_key(clean_name(name)))

    def by_key(self, key: str) -> int | None:
        return _look_up(key, self._ids)

    def require(self, name: str) -> int:
        if team := self.find(name):
            return team
        key = name_key(name)
        similar = [other for _, other in lookalikes([name], self.names.values(), cutoff=70)]
        similar += [team.name for team in self.all if key in team.key and team.name not in similar]
        if similar:
            raise NotFound("team_not_exact", field="team", name=name, candidates=similar)
        raise NotFound("no_such_team", field="team", name=name)

    def create(self, names: Iterable[str]) -> list[int]:
        """Add the teams that are not there yet, each under its first spelling."""
        new: dict[str, str] = {}
        keys = dict(self._ids)
        for name in map(clean_name, names):
            if not _look_up(key := name_key(name), keys):
                new[key], keys[key.replace("&", "and")] = name, -1
        if new:
            forget(self)
        return list(self._journal.insert(schema.teams, {"name": [*new.values()], "key": [*new]}))

    def change(self, changes: Mapping[int, Mapping[str, object]]) -> None:
        self._journal.update(schema.teams, changes)
        forget(self)

    def add_alias(self, team: int, name: str, until: str | None = None) -> None:
        self._journal.add(schema.aliases, name=name, key=name_key(name), team_id=team, until=until)
        forget(self)

    def remove_alias(self, key: str) -> None:
        self._journal.delete(schema.aliases, [row.id for row in self.aliases if row.key == key])
        forget(self)

    def rename(self, team: int, name: str, day: str | None = None) -> None:
        """The old name stays as an alias."""
        old, key = self.names[team], name_key(name)
        self.remove_alias(key)
        self.change({team: {"name": name, "key": key}})
        if key != name_key(old):
            self.add_alias(team, old, day)

    def remove(self, team: int, heir: int | None = None) -> None:
        """Delete a team. Whatever refers to it passes to the heir, or goes with it."""
        for table in schema.metadata.sorted_tables:
            links = [key.parent for key in table.foreign_keys if key.references(schema.teams)]
            for link in links if table not in schema.DERIVED else ():
                ids = [i for (i,) in rows(self._connection, select(table.c.id).where(link == team))]
                if heir:
                    self._journal.update(table, {i: {link.name: heir} for i in ids})
                else:
                    self._journal.delete(table, ids)
        self.discard([team])

    def discard(self, teams: Iterable[int]) -> None:
        """Delete teams that nothing refers to."""
        self._journal.delete(schema.teams, teams)
        forget(self)

    def dated_ratings(
        self, start: str, end: str, team: int | None = None
    ) -> dict[int, DatedRating]:
        """By id, in replay order. A day's rule for everyone comes before its teams' own."""
        query = """
            SELECT id, date, team_id, rating, guest, released, rank FROM dated_ratings
            WHERE date BETWEEN :start AND :end AND (:team IS NULL OR team_id = :team)
            ORDER BY date, team_id"""
        found = rows(self._connection, query, start=start, end=end, team=team)
        return {
            row_id: DatedRating(day, team_id or EVERYONE, rating, bool(guest), released, rank)
            for row_id, day, team_id, rating, guest, released, rank in found
        }

    def latest_release(self, day: str) -> str | None:
        query = """
            SELECT released FROM dated_ratings WHERE date <= :day AND released <= :day
            ORDER BY date DESC, released DESC LIMIT 1"""
        return next((each for (each,) in rows(self._connection, query, day=day)), None)

    def released_on(self, day: str) -> dict[int, float]:
        query = "SELECT team_id, rating FROM dated_ratings WHERE released = :day AND rating NOTNULL"
        return dict(rows(self._connection, query, day=day))

    def last_rated(self, day: str) -> dict[int, str]:
        """The latest day, up to this one, on which each team was given a rating."""
        query = """
            SELECT team_id, max(date) FROM dated_ratings
            WHERE date <= :day AND rating IS NOT NULL GROUP BY team_id"""
        return dict(rows(self._connection, query, day=day))

    def set_dated(self, day: str, ratings: Mapping[int, tuple[float | None, bool]]) -> None:
        """Give teams a rating and a guest status from a day. None leaves that day's rating be."""
        old = {each.team: each for each in self.dated_ratings(day, day).values()}
        self.put_dated(
            was._replace(rating=was.rating if rating is None else rating, guest=guest)
            for team, (rating, guest) in ratings.items()
            for was in [old.get(team, DatedRating(day, team, None, guest))]
        )

    def put_dated(self, wanted: Iterable[DatedRating]) -> None:
        """Each takes the place of any for its day and team."""
        values = {
            (each.date, each.team): {
                **{field: item for field, item in each._asdict().items() if field != "team"},
                "team_id": None if each.team == EVERYONE else each.team,
            }
            for each in wanted
        }
        stored = self.dated_ratings(min(values)[0], max(values)[0]) if values else {}
        ids = {(each.date, each.team): row_id for row_id, each in stored.items()}
        self._journal.update(schema.dated_ratings, {ids[k]: values[k] for k in values if k in ids})
        if new := [row for key, row in values.items() if key not in ids]:
            self._journal.insert(schema.dated_ratings, {c: [row[c] for row in new] for c in new[0]})

    def remove_dated(self, ids: Iterable[int]) -> None:
        self._journal.delete(schema.dated_ratings, list(ids))


def _look_up(key: str, ids: Mapping[str, int]) -> int | None:
    return ids.get(key) or next(filter(None, map(ids.get, other_spellings(key))), None)
