"""Setting a file's matches against the stored ones: what is new, the same, or in dispute."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from ledger.importing.fixtures import (
    DETAILS,
    IdNames,
    Stated,
    filled,
    fixtures_for,
    may_be_same_round,
    overlaid,
)
from ledger.importing.unchanged import Unchanged
from ledger.model import NO_TIME, Fact, Meeting, Message, OnConflict
from ledger.values.dates import days_between, shift
from ledger.values.rounds import round_number

NEAR_DAYS = 2
A_ROUND = 60  # days, within which a round that comes again is the same one
_BEFORE_A_SEASON = 31  # days
_NONE = Unchanged()
_TEAMS = {"home_id", "away_id"}


class Dispute(NamedTuple):
    row: Fact
    stored: Sequence[Fact]  # none if it was removed
    cause: Message
    twin: Fact | None = None  # another row of the file


class Plan:
    """Each row of the file is a `Fact` whose id is its position. A stored match answers for one
    row at most, so two rows for one pairing and date are two matches."""

    def __init__(
        self,
        stored: Iterable[Fact],
        stated: Callable[[int], Stated],
        on_conflict: OnConflict,
        unchanged: Unchanged = _NONE,
    ) -> None:
        """`stored` is without the matches that are `unchanged`."""
        self.unchanged = unchanged
        self.unclaimed = {fact.id: fact for fact in stored}
        self.days: Collection[str] = ()  # the file's
        self.claims: dict[int, Fact] = {}  # by row
        self.settled = set(unchanged.row)  # rows that are not to be added
        self.updates: list[tuple[Fact, Fact]] = []
        self.disputes: list[Dispute] = []
        self.counts = Counter(unchanged=len(unchanged.row))
        self._stated, self._on_conflict = stated, on_conflict
        self._closed: set[int] = set()  # rows that need no more thought
        self._by_day: dict[Meeting, list[Fact]] = {}
        for fact in self.unclaimed.values():
            self._by_day.setdefault(fact.meeting, []).append(fact)

    @property
    def is_revision(self) -> bool:
        """Whether the file goes over stored matches again."""
        return bool(self.claims or self.unchanged.row)

    def seasons_of(self, rows: Iterable[int]) -> dict[int, int]:
        """For those that are unchanged, their stored matches'."""
        wanted, pairs = set(rows), zip(self.unchanged.row, self.unchanged.season_id)
        return {row: season for row, season in pairs if row in wanted}

    def match_by_day(self, rows: Sequence[Fact]) -> None:
        """Pair rows with the results, and unchanged fixtures, of the same teams and day."""
        for row in self._open(rows):
            same = [fact for fact in self.on_day(row) if _same_score(fact, row)]
            if same := [fact for fact in same if fact.played or fact.home_id == row.home_id]:
                self._compare(row, min(same, key=lambda fact: fact.home_id != row.home_id))
        for row in self._open(rows):
            if over := [fact for fact in self.on_day(row) if not fact.is_open]:
                self._compare(row, min(over, key=lambda fact: not fact.played))

    def match_formers(
        self, rows: Sequence[Fact], formers: Iterable[Fact], now: Mapping[int, Fact]
    ) -> None:
        """Pair rows with what stood in their place before it was moved or removed."""
        stood: dict[Meeting, list[Fact]] = {}
        for former in formers:
            stood.setdefault(former.meeting, []).append(former)
        for row in self._open(rows) if stood else ():
            nearby = [each for key in _nearby(row) for each in stood.get(key, ())]
            nearby = [each for each in nearby if _same_score(each, row)]
            for former in [*stood.get(row.meeting, ()), *nearby]:
                if self._answers_for(row, former, now.get(former.id)):
                    stood[former.meeting].remove(former)
                    break

    def match_by_one_side(self, rows: Sequence[Fact], teams: Collection[int]) -> None:
        """In a new version of a file, one of a result's teams may have had its name mended."""

        def keys(fact: Fact) -> list[tuple[object, ...]]:
            return [(fact.date, fact.score_text, *side) for side in enumerate(fact.teams)]

        results = (fact for fact in self.unclaimed.values() if fact.played)
        orphans = {k: f for f in results if any(t not in teams for t in f.teams) for k in keys(f)}
        for row in self._open(rows) if orphans else ():
            if twin := self._free(filter(None, map(orphans.get, keys(row)))):
                self._dispute(row, twin[:1], Message("opponent_differs"))

    def match_by_pairing(
        self, rows: Sequence[Fact], period: tuple[str, str], names: IdNames
    ) -> None:
        """Pair the rest, whose seasons are now known, with fixtures and other days' results."""
        fixtures: dict[tuple[int, int], list[Fact]] = {}
        results: dict[tuple[int, int, int], list[Fact]] = {}
        for fact in self.unclaimed.values():
            if fact.played or fact.status == "double-forfeit":
                results.setdefault((fact.season_id, fact.home_id, fact.away_id), []).append(fact)
            else:
                fixtures.setdefault(fact.pairing, []).append(fact)
        # In a new version of a file, a result that has left one day for another is a mended date.
        (first, last), revised = period, self.is_revision
        # A row on its fixture's own day chooses first.
        for row in sorted(self._open(rows), key=lambda row: not self.on_day(row)):
            same = self._free(results.get((row.season_id, row.home_id, row.away_id), ()))
            near = [fact for key in _nearby(row) for fact in self._free(self._by_day.get(key, ()))]
            fits = fixtures_for(
                row, self._stated(row.id), self._free(fixtures.get(row.pairing, ())), names
            )
            if row.played and (twin := [fact for fact in near if _same_score(fact, row)]):
                self._dispute(row, twin[:1], Message("stored_nearby"))
            elif doubt := self._doubt(row, fits, self._free(fixtures.get(row.pairing, ())), names):
                self._dispute(row, *doubt)
            elif fits:
                self._take_fixture(row, fits[0], names)
            elif twin := [fact for fact in same if is_same_round_again(fact, row, names)]:
                self._dispute(row, twin[:1], Message("round_stored"))
            elif row.is_open:
                # A list of fixtures may be older than the result of one that was put off.
                later = (
                    fact
                    for fact in same
                    if fact.awarded or days_between(row.date, fact.date) >= -NEAR_DAYS
                )
                if result := next((fact for fact in later if may_be_same_round(fact, row)), None):
                    self._settle(row, result, result)
            elif row.played and (met := self._all_hosted(row, results, names)):
                self._dispute(row, met, Message("already_hosted"))
            elif (
                row.played
                and revised
                and (twin := [f for f in same if _same_score(f, row) and first <= f.date <= last])
            ):
                self._dispute(row, twin[:1], Message("stored_on_another_day"))

    def _doubt(
        self, row: Fact, fits: list[Fact], fixtures: list[Fact], names: IdNames
    ) -> tuple[list[Fact], Message] | None:
        """Why the row should fill none of the pairing's fixtures unasked."""
        for each in fits:
            is_turned = each.date == row.date and each.home_id != row.home_id
            if is_turned and row.played and not (each.neutral or row.neutral or each.tie):
                return [each], Message("sides_reversed")
        if len(fits) > 1:
            return fits, Message("several_fixtures_fit")
        for each in fixtures if row.played and not any(f.date == row.date for f in fits) else ():
            is_early = days_between(row.date, names.first_day(each.season_id)) > _BEFORE_A_SEASON
            apart = abs(days_between(each.date, row.date))
            is_year_out = each.date[4:] == row.date[4:] and 0 < apart < 2 * 365
            if each.teams == row.teams and is_year_out and self._stands_alone(row):
                return [each], Message("year_differs")
            if is_early and each in fits:
                return [each], Message("long_before_the_season")
        return None

    def _stands_alone(self, row: Fact) -> bool:
        """Whether the file has hardly any other day near the row's."""
        near = (day for day in self.days if abs(days_between(day, row.date)) <= _BEFORE_A_SEASON)
        return len(list(islice(near, 3))) < 3

    def match_within(
        self, rows: Sequence[Fact], copies: Mapping[int, int], names: IdNames | None
    ) -> None:
        """Of the rows still to be added, those that repeat another: the `copies` of a row in
        every cell or, given `names`, a match of the same round."""
        facts, earlier = {row.id: row for row in rows}, dict[tuple[object, ...], Fact]()
        for row in sorted(rows, key=lambda row: row.date):
            twin = earlier.get(key := (row.season_id, row.teams, row.round, row.stage_name))
            earlier[key] = row
            if row.id in self._closed or self._on_conflict == "add":
                continue
            if row.id in copies and copies[row.id] in facts:
                self._refuse_repeat(row, facts[copies[row.id]], "row_repeated")
            elif names and twin and is_same_round_again(twin, row, names):
                self._refuse_repeat(row, twin, "round_repeated")

    def _refuse_repeat(self, row: Fact, twin: Fact, code: str) -> None:
        self.settled.add(row.id)
        self.counts["repeats"] += 1
        if self._on_conflict == "stop":
            self.disputes.append(Dispute(row, [], Message(code), twin))

    def _all_hosted(
        self, row: Fact, results: Mapping[tuple[int, int, int], list[Fact]], names: IdNames
    ) -> list[Fact]:
        """The latest result of these sides, if they have had all that their season calls for."""
        met = self._free(results.get((row.season_id, *row.teams), ()))
        most = (
            not row.knockout
            and row.type_id not in names.friendlies
            and names.most_hosted(row.season_id)
        )
        return met[-1:] if most and len(met) >= most else []

    def on_day(self, row: Fact) -> list[Fact]:
        return self._free(self._by_day.get(row.meeting, ()))

    def _open(self, rows: Iterable[Fact]) -> list[Fact]:
        return [row for row in rows if row.id not in self._closed]

    def _free(self, facts: Iterable[Fact]) -> list[Fact]:
        return [fact for fact in facts if fact.id in self.unclaimed]

    def _compare(self, row: Fact, stored: Fact) -> None:
        """Settle a row that has the stored match's teams and day."""
        stated = self._stated(row.id)
        is_corrected = "status" in stored.corrections
        if row.status == "postponed" and stored.played and not stored.awarded:
            self._dispute(row, [stored], Message("statuses_differ"))
        elif row.is_open or (stored.is_open and not row.played):
            timed = stored.is_open and row.time != NO_TIME and "time" not in stored.corrections
            new = stored._replace(time=row.time) if timed else stored
            if row.status and stored.is_open and not (is_corrected and row.is_open):
                new = new._replace(status=row.status, void_score=row.void_score)
            self._settle(row, stored, new, "moved" if new.status == stored.status else "halted")
        elif row.status or stored.status:
            facing = row if row.home_id == stored.home_id else row.mirrored()
            # A sheet may still have the score of a match that the ledger has since struck out.
            is_struck = is_corrected and facing.score_text == stored.score_text
            if row.status == stored.status or (is_struck and self._on_conflict != "update"):
                self._settle(row, stored, stored)
            else:
                self._dispute(row, [stored], Message("statuses_differ"))
        elif not _same_score(stored, row):
            self._dispute(row, [stored], Message("scores_differ"))
        elif self._on_conflict == "update":
            self._settle(row, stored, overlaid(stored, row, stated))
        elif cause := _disagreement(stored, row, stated):
            self._dispute(row, [stored], cause)
        else:
            winner = (row if row.home_id == stored.home_id else row.mirrored()).shootout
            add = winner and "shootout" not in stored.corrections
            self._settle(row, stored, stored._replace(shootout=winner) if add else stored)

    def _answers_for(self, row: Fact, former: Fact, now: Fact | None) -> bool:
        if now is None:
            self._dispute(row, [], Message("was_removed"))
        elif now.id not in self.unclaimed:
            return False
        elif not now.is_open and row.is_open and now.pairing == row.pairing:
            self._settle(row, now, now)
        elif now.pairing != row.pairing or (
            now.corrections & {"date", "home_score"} and row.played == former.played
        ):
            self._dispute(row, [now], Message("was_corrected"))
        else:
            return False
        return True

    def _take_fixture(self, row: Fact, fixture: Fact, names: IdNames) -> None:
        if row.played:
            self._settle(row, fixture, filled(fixture, row, self._stated(row.id), names), "filled")
        elif fixture.corrections & {"date", *_TEAMS} and row.is_open:
            self._dispute(row, [fixture], Message("fixture_was_corrected"))
        else:
            self._settle(
                row, fixture, overlaid(fixture, row, ()), "halted" if row.status else "moved"
            )

    def _dispute(self, row: Fact, stored: Sequence[Fact], cause: Message) -> None:
        self._closed.add(row.id)
        nearest = min(stored, key=lambda fact: abs(days_between(fact.date, row.date)), default=None)
        if self._on_conflict == "update" and nearest:
            self._settle(row, nearest, overlaid(nearest, row, self._stated(row.id)))
        elif self._on_conflict in ("stop", "keep"):
            self.settled.add(row.id)
            self.counts["kept"] += 1
            if len(stored) == 1:
                self.claims[row.id] = self.unclaimed.pop(stored[0].id)
            if self._on_conflict == "stop":
                self.disputes.append(Dispute(row, stored, cause))

    def _settle(self, row: Fact, stored: Fact, new: Fact, kind: str = "updated") -> None:
        self._closed.add(row.id)
        self.settled.add(row.id)
        self.claims[row.id] = self.unclaimed.pop(stored.id)
        self.counts[kind if new != stored else "unchanged"] += 1
        if new != stored:
            self.updates.append((stored, new))


def is_same_round_again(first: Fact, row: Fact, names: IdNames) -> bool:
    """For two matches with the same sides, in one season. After a draw, it may be a replay."""
    if not (number := round_number(row.round)) or number != round_number(first.round):
        return False
    is_standing = all(each.played or each.status is None for each in (first, row))
    may_be_replay = (
        first.played and first.home_score == first.away_score and not _same_score(first, row)
    )
    is_near = abs(days_between(first.date, row.date)) <= A_ROUND
    is_alike = (first.type_id, first.played, first.stage_name) == (
        row.type_id,
        row.played,
        row.stage_name,
    )
    return (
        is_standing and is_near and is_alike and not may_be_replay and row.type_id in names.leagues
    )


def _disagreement(stored: Fact, row: Fact, stated: Stated) -> Message | None:
    """How two versions of one result differ, apart from what the user has corrected."""
    swapped = row.home_id != stored.home_id
    if swapped and not (stored.neutral or row.neutral or stored.corrections & _TEAMS):
        return Message("sides_differ")
    for field in DETAILS:
        differs = getattr(row, field) != getattr(stored, field)
        if differs and field in stated and field not in stored.corrections:
            return Message("detail_differs", field=field.removesuffix("_id"))
    winners = {stored.shootout, (row.mirrored() if swapped else row).shootout} - {None}
    differ = len(winners) > 1 and "shootout" not in stored.corrections
    return Message("shootouts_differ") if differ else None


def _nearby(row: Fact) -> list[Meeting]:
    days = range(-NEAR_DAYS, NEAR_DAYS + 1) if row.played else ()
    return [(shift(row.date, by), *row.pairing) for by in days if by]


def _same_score(stored: Fact, row: Fact) -> bool:
    if stored.home_id == row.home_id:
        return stored.home_score == row.home_score and stored.away_score == row.away_score
    return stored.home_score == row.away_score and stored.away_score == row.home_score
