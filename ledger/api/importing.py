"""One import: each sheet is checked, planned against the ledger and written, or none is."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import compress, repeat
from operator import eq
from pathlib import PurePath
from typing import Any, get_args

from ledger.api import import_receipt
from ledger.api.base import Write
from ledger.api.files import ImportOptions
from ledger.api.match_typing import Groups, Typist
from ledger.api.placing import seasons_for, usual_competition
from ledger.errors import InvalidInput
from ledger.files.cells import bad_rows
from ledger.files.results import Batch, names_in
from ledger.league.facts import Fact
from ledger.league.internationals import FINALS
from ledger.league.plan import NEAR_DAYS, OnConflict, Plan
from ledger.league.seasons import LONGEST_SEASON
from ledger.rating.match_types import is_league
from ledger.store.competitions import UNNAMED
from ledger.store.matches import Where
from ledger.values.dates import shift
from ledger.values.names import clean_name, name_key, other_spellings

Columns = dict[str, Any]

_A_LEAGUE = 6  # teams
_SURE_OVERLAP = 10  # matches in common that make two competitions one
_STATED = {"type": "type_id", "neutral": "neutral", "knockout": "knockout", "unrated": "unrated"}


class Import:
    def __init__(self, write: Write, options: ImportOptions) -> None:
        self.write, self.book, self.options = write, write.book, options
        self.on_conflict = options.get("on_conflict", "stop")
        if self.on_conflict not in get_args(OnConflict):
            raise InvalidInput(f"--on-conflict takes one of: {', '.join(get_args(OnConflict))}.")
        self.typist = Typist(self.book, options.get("calendar"))
        self.findings = import_receipt.Findings(write)

    def run(self, batches: Sequence[Batch], labels: Sequence[str]) -> None:
        sound = [self._sound(batch) for batch in batches]
        problems = [problem for batch in sound for problem in batch.problems]
        if problems and not self.options.get("skip_bad"):
            raise bad_rows(problems, "Mend them, or add --skip-bad to import the rest.")
        for batch in sorted(sound, key=lambda batch: batch.only_shootouts):
            self.write.progress(f"Storing {batch.sheet.label}", 0, None)
            if batch.columns["date"]:
                (self._attach_shootouts if batch.only_shootouts else self._take)(batch)
        self.findings.finish(sound, labels, self.options.get("dry_run", False))
        self.write.receipt.notes += self.typist.notes()

    def _sound(self, batch: Batch) -> Batch:
        """The batch with the user's overrides, and without rows that only the ledger can fault."""
        columns, faults = dict(batch.columns), dict[int, str]()
        for field, what in (
            ("competition", "A competition's name"),
            ("season", "A season's label"),
            ("type", "A type"),
        ):
            if (given := self.options.get(field)) is not None:
                columns[field] = [clean_name(str(given), what)] * len(columns["date"])
        self.book.rules.find_type(self.options.get("type"))
        for text in set(columns.get("type", ())):
            try:
                self.book.rules.find_type(text)
            except InvalidInput as error:
                faults |= {
                    row: str(error) for row, other in enumerate(columns["type"]) if other == text
                }
        identity = {name: self._identity(name) for name in batch.names}
        sides = [columns["home"], columns["away"]]
        if len(set(identity.values())) < len(identity):
            sides = [map(identity.__getitem__, side) for side in sides]
        same = map(eq, *sides)
        for row in compress(range(len(columns["date"])), same):
            faults[row] = f"{columns['home'][row]} cannot play itself. Name two different teams."
        problems = [
            f"{batch.sheet.place(columns['line'][row])}: {cause}"
            for row, cause in sorted(faults.items())
        ]
        if faults:
            columns = _rows(
                columns, [row for row in range(len(columns["date"])) if row not in faults]
            )
            batch = batch._replace(names=names_in(columns))
        return batch._replace(columns=columns, problems=batch.problems + problems)

    def _identity(self, name: str) -> int | str:
        key = name_key(name)
        return self.book.teams.by_key(key) or min(other_spellings(key), default=key)

    def _take(self, batch: Batch) -> None:
        book, columns = self.book, batch.columns
        stated = [column for field, column in _STATED.items() if field in columns]
        names = batch.names
        new_teams = set(book.teams.create(names))
        ids = {name: book.teams.require(name) for name in names}
        for side in ("home", "away"):
            columns[f"{side}_id"] = list(map(ids.__getitem__, columns.pop(side)))

        groups = _grouped(columns)
        international = self.typist.is_international(batch.sheet.headers, groups)
        verdicts = self.typist.verdicts(columns, groups, international)
        columns |= self.typist.typed(columns, verdicts) | (
            {"verdict": verdicts} if international else {}
        )

        plan, rivals = self._plan_by_day(columns, stated)
        if new_teams and plan.unclaimed and self.on_conflict != "add":
            playing = (
                i
                for i, pair in enumerate(zip(columns["home_id"], columns["away_id"]))
                if not new_teams.isdisjoint(pair)
            )
            self.findings.refuse_other_spellings(
                plan.other_spellings(_facts(columns, playing), new_teams)
            )
        columns["season_id"] = [0] * len(columns["date"])
        for name, rows in groups.items():
            if fresh := _without(rows, plan.settled):
                self._place(
                    batch, name, rows, fresh, plan, new_teams, international, len(groups) == 1
                )
        plan.match_by_pairing(
            list(_facts(columns, _without(rivals, plan.settled))), min(columns["date"])
        )

        added = _rows(columns, _without(range(len(columns["date"])), plan.settled))
        book.matches.update({old.id: new._asdict() for old, new in plan.updates})
        book.matches.insert({field: added[field] for field in Fact._fields if field in added})
        for name, rows in _grouped(added).items() if international else ():
            self.typist.note_assumptions(
                name, _rows(added, rows, ("date", "verdict", "season_id", "type"))
            )
        if plan.settled and new_teams:
            playing_teams = {*added["home_id"], *added["away_id"]}
            book.teams.discard(new_teams - playing_teams)
            new_teams &= playing_teams
        self.findings.record(batch, plan, added, new_teams)

    def _plan_by_day(self, columns: Columns, stated: list[str]) -> tuple[Plan, list[int]]:
        """The plan so far, and the rows whose pairing the ledger has seen: the others are new."""
        matches, teams = self.book.matches, self.book.teams
        first, last = min(columns["date"]), max(columns["date"])
        reach = LONGEST_SEASON if None in columns["home_score"] else NEAR_DAYS
        stored = matches.facts(Where(shift(first, -NEAR_DAYS), shift(last, reach), played=True))
        stored += matches.facts(Where(played=False))
        formers = matches.formers(first, last)
        moved = {
            fact.id: fact
            for fact in matches.facts(Where(ids=[former.match_id for former in formers]))
        }
        stood: dict[tuple[str, int, int], list[Fact | None]] = {}
        for day, home, away, match_id in formers:
            stood.setdefault((day, teams.by_key(home) or 0, teams.by_key(away) or 0), []).append(
                moved.get(match_id)
            )
        plan = Plan([*stored, *moved.values()], stated, self.on_conflict)

        pairs = {(fact.home_id, fact.away_id) for fact in stored} | {key[1:] for key in stood}
        pairs |= {(away, home) for home, away in pairs}
        seen = map(pairs.__contains__, zip(columns["home_id"], columns["away_id"]))
        rivals = list(compress(range(len(columns["date"])), seen)) if pairs else []
        plan.match_by_day(list(_facts(columns, rivals)), stood)
        return plan, rivals

    def _place(
        self,
        batch: Batch,
        name: str | None,
        rows: Sequence[int],
        fresh: Sequence[int],
        plan: Plan,
        new_teams: set[int],
        international: bool,
        alone: bool,
    ) -> None:
        """Fill in the seasons of one competition's rows."""
        columns = batch.columns
        part = _rows(
            columns,
            fresh,
            ("date", "home_id", "away_id", "home_score", "round", "season", "type_id"),
        )
        if (
            international
            or self.options.get("competition")
            or (name is None and "competition" in columns)
        ):
            competition = self.book.competitions.ensure(name or UNNAMED)
        else:
            claimed = (
                [plan.claims[row] for row in rows if row in plan.settled and row in plan.claims]
                if plan.settled
                else []
            )
            competition = self._club_competition(batch, name, part, claimed, new_teams, alone)
        if (
            international
            and "season" not in part
            and self.typist.calendar.kind(name or "") not in FINALS
        ):
            part["season"] = [day[:4] for day in part["date"]]
        seasons = seasons_for(
            self.book, competition, part, typed=self.options.get("season") is not None
        )
        if len(fresh) == len(columns["date"]):
            columns["season_id"] = seasons
        else:
            for row, season in zip(fresh, seasons):
                columns["season_id"][row] = season

    def _club_competition(
        self,
        batch: Batch,
        name: str | None,
        part: Columns,
        claimed: list[Fact],
        new_teams: set[int],
        alone: bool,
    ) -> int:
        """The stored competition that the rows belong with, which may go by another name."""
        book, competitions = self.book, self.book.competitions
        named = competitions.find(name) if name else None
        overlaps = Counter(competitions.seasons[fact.season_id].competition for fact in claimed)
        for stored, overlap in overlaps.most_common(1):
            if alone and not named and overlap >= min(_SURE_OVERLAP, len(part["date"])):
                if name and competitions.all[stored].name == UNNAMED:
                    competitions.change(stored, None, {"name": name, "key": name_key(name)})
                return stored

        teams, type_id, day = (
            {*part["home_id"], *part["away_id"]},
            part["type_id"][0],
            max(part["date"]),
        )
        known = teams - new_teams
        origin = batch.sheet.tab or PurePath(batch.sheet.label).stem
        a_league = len(teams) >= _A_LEAGUE and is_league(book.type_names[type_id])
        if name is None:
            # With no name to go by, a league of other teams is another competition.
            if a_league and len(known) < len(teams) / 3 and competitions.spans():
                return competitions.ensure(clean_name(origin))
            return usual_competition(book, known, type_id, day) or competitions.ensure(UNNAMED)
        if named and a_league and not known and competitions.spans(named):
            return competitions.ensure(f"{name} ({origin})")  # England's division 1, then Germany's
        namesakes = [
            row.id for row in competitions.all.values() if row.name.startswith(f"{name} (")
        ]
        usual = (
            usual_competition(book, known, type_id, day, [named, *namesakes])
            if named and namesakes
            else None
        )
        return usual or competitions.ensure(name)

    def _attach_shootouts(self, batch: Batch) -> None:
        book, columns = self.book, batch.columns
        on_day: dict[tuple[str, int | None, int | None], list[Fact]] = {}
        for fact in book.matches.facts(Where(days=set(columns["date"]), played=True)):
            for facing in (fact, fact.mirrored()):
                on_day.setdefault((fact.date, facing.home_id, facing.away_id), []).append(facing)
        plan = Plan(
            book.matches.facts(Where(ids={f.id for found in on_day.values() for f in found})),
            (),
            self.on_conflict,
        )
        rows, strays = [], []
        for row, (day, home, away, side) in enumerate(
            zip(*(columns[field] for field in ("date", "home", "away", "shootout")))
        ):
            if found := on_day.get((day, book.teams.find(home), book.teams.find(away))):
                level = min(found, key=lambda fact: fact.home_score != fact.away_score)
                rows.append(level._replace(id=row, shootout=side))
            else:
                strays.append(
                    f"{batch.sheet.place(columns['line'][row])}: {home} v {away} on {day}"
                )
        plan.match_by_day(rows, {})
        book.matches.update({old.id: new._asdict() for old, new in plan.updates})
        self.findings.record_shootouts(batch, plan, strays)


def _grouped(columns: Columns) -> Groups:
    names = columns.get("competition") or [None]
    if len(set(names)) == 1:
        return {names[0]: range(len(columns["date"]))}
    spelling: dict[str, str | None] = {}
    by_name = {
        name: spelling.setdefault(name_key(name or ""), name) for name in dict.fromkeys(names)
    }
    groups: dict[str | None, list[int]] = {name: [] for name in spelling.values()}
    for row, name in enumerate(names):
        groups[by_name[name]].append(row)
    return groups


def _without(rows: Sequence[int], settled: Collection[int]) -> Sequence[int]:
    return [row for row in rows if row not in settled] if settled else rows


def _rows(
    columns: Mapping[str, Any], rows: Sequence[int], fields: Iterable[str] | None = None
) -> Columns:
    """Some rows of some columns. Taking all the rows copies nothing."""
    wanted = {field: columns[field] for field in fields or columns if field in columns}
    if len(rows) == len(columns["date"]):
        return wanted
    return {field: list(map(column.__getitem__, rows)) for field, column in wanted.items()}


def _facts(columns: Columns, rows: Iterable[int]) -> Iterable[Fact]:
    """Rows as facts, each with its position for an id."""
    chosen = list(rows)
    fields = (
        map(columns[field].__getitem__, chosen)
        if field in columns
        else repeat(Fact._field_defaults[field])
        for field in Fact._fields[1:]
    )
    return map(Fact._make, zip(chosen, *fields))
