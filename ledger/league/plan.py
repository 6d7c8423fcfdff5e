"""Setting a file's matches against the stored ones: what is new, the same, or in dispute."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from ledger.league.facts import Fact
from ledger.league.stages import round_number
from ledger.values.dates import NO_TIME, days_between, shift

OnConflict = Literal["stop", "keep", "update", "add"]

NEAR_DAYS = 2
_RESULT = (
    "date",
    "home_id",
    "away_id",
    "home_score",
    "away_score",
    "shootout",
    "extra_time",
    "awarded",
)
_DETAILS = ("type_id", "neutral", "knockout", "unrated")
_SAMPLE = 40  # of a new team's results, in looking for a stored team with the same


class Dispute(NamedTuple):
    row: Fact
    stored: Sequence[Fact]  # none if it was removed
    cause: str


class Plan:
    """Each row of the file is a `Fact` whose id is its position. A stored match answers for one
    row at most, so two rows for one pairing and date are two matches."""

    def __init__(
        self, stored: Iterable[Fact], stated: Collection[str], on_conflict: OnConflict
    ) -> None:
        self.unclaimed = {fact.id: fact for fact in stored}
        self.on_conflict = on_conflict
        self.claims: dict[int, Fact] = {}  # by row
        self.settled: set[int] = set()  # rows that are not to be added
        self.updates: list[tuple[Fact, Fact]] = []
        self.disputes: list[Dispute] = []
        self.counts: Counter[str] = Counter()
        self._stated = [field for field in _DETAILS if field in stated]
        self._by_day: dict[tuple[str, int, int], list[Fact]] = {}
        for fact in self.unclaimed.values():
            self._by_day.setdefault(_meeting(fact, fact.date), []).append(fact)

    def match_by_day(
        self, rows: Sequence[Fact], formers: Mapping[tuple[str, int, int], Sequence[Fact | None]]
    ) -> None:
        """Pair rows with what the ledger holds, or held, for the same teams on the same day."""
        for same_score in (True, False):
            for row in self._open(rows):
                found = self._on(row, row.date)
                alike = [fact for fact in found if _same_score(fact, row) or not same_score]
                if alike:
                    self._pair(row, min(alike, key=lambda fact: fact.home_id != row.home_id))
        waiting = {key: list(matches) for key, matches in formers.items()}
        for row in self._open(rows):
            if not (moved := waiting.get((row.date, row.home_id, row.away_id))):
                continue
            now = moved.pop()
            if now is None:
                self._dispute(row, [], "this match was removed from the ledger")
            elif now.id in self.unclaimed and now.played != row.played:
                self._pair(row, now)
            elif now.id in self.unclaimed:
                self._dispute(row, [now], "this match was corrected in the ledger")

    def match_by_pairing(self, rows: Sequence[Fact], first_day: str) -> None:
        """Pair the rest, whose seasons are now known, with matches stored on other days."""
        for row in self._open(rows):
            days = (
                shift(row.date, by) for by in range(-NEAR_DAYS, NEAR_DAYS + 1) if by and row.played
            )
            if near := [
                fact for day in days for fact in self._on(row, day) if _same_score(fact, row)
            ]:
                self._dispute(row, near[:1], "the same result is stored a day or two away")
        by_pairing: dict[tuple[int, ...], list[Fact]] = {}
        has_fixtures = not all(row.played for row in rows)
        for fact in self.unclaimed.values():
            # A list of fixtures may be older than results that it should have had.
            if not fact.played or (
                has_fixtures and days_between(first_day, fact.date) >= -NEAR_DAYS
            ):
                by_pairing.setdefault(_pairing(fact), []).append(fact)
        for row in self._open(rows):
            same = [fact for fact in by_pairing.get(_pairing(row), ()) if fact.id in self.unclaimed]
            fits = fixtures_for(row, same)
            if len(fits) > 1:
                self._dispute(row, fits, "several fixtures fit")
            elif fits := fits or [
                fact for fact in same if not row.played and _same_round(fact, row)
            ]:
                self._pair(row, fits[0])

    def other_spellings(self, rows: Iterable[Fact], new_teams: Collection[int]) -> dict[int, int]:
        """New teams whose results are a stored team's, day by day: {new: stored}."""
        results: dict[tuple[str, int | None, int | None], list[Fact]] = {}
        for fact in self.unclaimed.values():
            if fact.played:
                results.setdefault((fact.date, fact.home_score, fact.away_score), []).append(fact)
        days = {day for day, _, _ in results}
        tried: Counter[int] = Counter()
        votes: dict[int, Counter[tuple[int, bool]]] = {}
        for row in rows:
            for side in (0, 1) if row.played and row.date in days else ():
                team, opponent = _teams(row)[side], _teams(row)[1 - side]
                if team not in new_teams or tried[team] >= _SAMPLE:
                    continue
                tried[team] += 1
                ballot = votes.setdefault(team, Counter())
                for teams in map(
                    _teams, results.get((row.date, row.home_score, row.away_score), ())
                ):
                    if opponent in new_teams or teams[1 - side] == opponent:
                        ballot[teams[side], opponent not in new_teams] += 1
        found = {}
        for team, ballot in votes.items():
            for stored, _ in ballot:
                sure, total = ballot[stored, True], ballot[stored, True] + ballot[stored, False]
                # With both names new there is only the day and the score to go by.
                if (sure and 2 * total >= tried[team]) or total >= max(6, 0.8 * tried[team]):
                    found[team] = stored
        return found

    def _open(self, rows: Iterable[Fact]) -> list[Fact]:
        return [row for row in rows if row.id not in self.settled and row.id not in self.claims]

    def _on(self, row: Fact, day: str) -> list[Fact]:
        return [
            fact for fact in self._by_day.get(_meeting(row, day), ()) if fact.id in self.unclaimed
        ]

    def _pair(self, row: Fact, stored: Fact) -> None:
        facing = row if row.home_id == stored.home_id else row.mirrored()
        if stored.played and not row.played:
            self._settle(row, stored, stored, "")
        elif not stored.played and row.played:
            self._settle(row, stored, self._overwritten(stored, row), "filled")
        elif not stored.played:
            timed = row.time != NO_TIME and not stored.corrected
            time = row.time if timed or row.date != stored.date else stored.time
            self._settle(row, stored, stored._replace(date=row.date, time=time), "moved")
        elif not _same_score(stored, row):
            self._dispute(row, [stored], "the scores differ")
        elif stored.corrected and self.on_conflict != "update":
            self._settle(row, stored, stored, "")
        elif differing := [
            field for field in self._stated if getattr(row, field) != getattr(stored, field)
        ]:
            self._dispute(row, [stored], f"they differ in {differing[0].removesuffix('_id')}")
        elif facing.shootout and stored.shootout not in (None, facing.shootout):
            self._dispute(row, [stored], "the shoot-out winners differ")
        else:
            self._settle(
                row, stored, stored._replace(shootout=facing.shootout or stored.shootout), "updated"
            )

    def _dispute(self, row: Fact, stored: Sequence[Fact], cause: str) -> None:
        nearest = min(stored, key=lambda fact: abs(days_between(fact.date, row.date)), default=None)
        if self.on_conflict == "add" or (self.on_conflict == "update" and nearest is None):
            self.claims[row.id] = row
        elif self.on_conflict == "update" and nearest:
            self._settle(
                row, nearest, self._overwritten(nearest._replace(corrected=False), row), "updated"
            )
        else:
            self.settled.add(row.id)
            self.counts["kept"] += 1
            if len(stored) == 1:
                del self.unclaimed[stored[0].id]
            if self.on_conflict == "stop":
                self.disputes.append(Dispute(row, stored, cause))

    def _settle(self, row: Fact, stored: Fact, new: Fact, kind: str) -> None:
        self.settled.add(row.id)
        self.claims[row.id] = self.unclaimed.pop(stored.id)
        self.counts[kind if new != stored else "unchanged"] += 1
        if new != stored:
            self.updates.append((stored, new))

    def _overwritten(self, stored: Fact, row: Fact) -> Fact:
        fields = [*_RESULT, *([] if stored.corrected else self._stated)]
        same_day = row.time == NO_TIME and row.date == stored.date
        kept = {"time": stored.time if same_day else row.time, "round": stored.round or row.round}
        return stored.updated({field: getattr(row, field) for field in fields} | kept)


def fixtures_for(match: Fact, stored: Iterable[Fact]) -> list[Fact]:
    """The fixtures that a match on another day may be: same season, type, teams and round."""
    return [
        fact
        for fact in stored
        if not fact.played and _pairing(fact) == _pairing(match) and _same_round(fact, match)
    ]


def _same_round(one: Fact, other: Fact) -> bool:
    rounds = round_number(one.round), round_number(other.round)
    return None in rounds or rounds[0] == rounds[1]


def _pairing(fact: Fact) -> tuple[int, ...]:
    return fact.season_id, fact.type_id, fact.home_id, fact.away_id


def _teams(fact: Fact) -> tuple[int, int]:
    return fact.home_id, fact.away_id


def _meeting(fact: Fact, day: str) -> tuple[str, int, int]:
    home, away = fact.home_id, fact.away_id
    return (day, home, away) if home < away else (day, away, home)


def _same_score(stored: Fact, row: Fact) -> bool:
    if stored.home_id == row.home_id:
        return stored.home_score == row.home_score and stored.away_score == row.away_score
    return stored.home_score == row.away_score and stored.away_score == row.home_score
