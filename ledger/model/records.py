"""What the API returns. Rows are named tuples, so a list of them is one call from a DataFrame."""

import datetime as dt
import re
import zlib
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ledger.model.facts import OUTCOMES, WITHOUT_GOALS, Points
from ledger.model.messages import Message


class Advised:
    """An answer that may come with things that the user would want to do about it."""

    advice: list[Message]

    @property
    def notes(self) -> list[str]:
        return list(map(str, self.advice))


class Team(NamedTuple):
    team: str
    rating: float
    played: int
    start_rating: float | None
    group: str | None
    guest: bool
    aliases: list[str]
    ground: str | None


class Match(NamedTuple):
    """Scores are None without a result in goals, and ratings unless it is rated or to come."""

    id: int
    date: dt.date
    time: str | None
    home: str
    away: str
    home_score: int | None
    away_score: int | None
    type: str
    competition: str | None
    season: str
    round: str | None
    neutral: bool
    knockout: bool
    extra_time: bool
    shootout_winner: str | None
    awarded: bool
    unrated: bool
    home_rating_before: float | None
    away_rating_before: float | None
    expected: float | None
    home_rating_after: float | None
    away_rating_after: float | None
    status: str  # scheduled, postponed, played, awarded, abandoned, void or double-forfeit
    stage: str | None
    group: str | None
    venue: str | None
    void_score: str | None  # of an abandoned or void match
    result: str | None  # of a game without goals: home win, draw or away win

    @property
    def has_result(self) -> bool:
        return self.status in ("played", "awarded")

    @property
    def is_open(self) -> bool:
        return self.status in ("scheduled", "postponed")

    @property
    def version(self) -> str:
        """It changes when anything is entered of the match, but not with its ratings."""
        told = [
            each for name, each in self._asdict().items() if not re.search("rating|expected", name)
        ]
        return f"{zlib.crc32(repr(told).encode()):08x}"

    @property
    def lead(self) -> int:
        """The home side's, in goals or else as 1, 0 or -1."""
        if self.result:
            return 1 - OUTCOMES.index(self.result)
        return (self.home_score or 0) - (self.away_score or 0)

    @property
    def score(self) -> str:
        if self.home_score is None:
            return WITHOUT_GOALS.get(self.result or "", "v")
        return f"{self.home_score}-{self.away_score}"

    def __str__(self) -> str:
        return f"{self.home} {self.score} {self.away} on {self.date}"


class Working(NamedTuple):
    """One side's sum: change = k * (actual - expected), unless a special rule applied."""

    before: float
    expected: float
    actual: float
    k: float
    change: float
    after: float


class Explanation(NamedTuple):
    home: Working
    away: Working
    gap: float
    special_rules: list[str]
    rules: str  # those in force on its day

    @property
    def sides(self) -> tuple[Working, Working]:
        return self.home, self.away


class MatchReport(NamedTuple):
    """A match and its working, or the reason that it has none."""

    match: Match
    explanation: Explanation | None
    not_rated: str | None


class Move(NamedTuple):
    team: str
    before: float
    after: float


class Receipt(Advised):
    """What a write did."""

    def __init__(self) -> None:
        self.events: list[Message] = []  # what was stored; the log keeps their words
        self.advice = []
        self.counts: Counter[str] = Counter()
        self.rerated = 0  # matches rated or rated again
        self.moves: list[Move] = []  # the largest first
        self.report: MatchReport | None = None  # of `add_match` and `enter_result`
        self.secret: str | None = None  # of `add_link`

    @property
    def lines(self) -> list[str]:
        return [line for event in self.events for line in str(event).split("\n")]

    def __repr__(self) -> str:
        return "\n".join([*self.lines, *self.notes])


class Change(NamedTuple):
    id: int
    at: str
    action: str
    summary: str
    undone: bool
    author: str | None = None


class Link(NamedTuple):
    """A volunteer's way in. Its secret is not kept."""

    name: str
    competitions: list[str]
    made: dt.date
    revoked: dt.date | None


class Standing(NamedTuple):
    rank: int
    team: str
    rating: float
    played: int
    won: int
    drawn: int
    lost: int
    form: str
    rank_change: int | None
    rating_change: float | None
    group: str | None
    pot: int | None = None
    pool: int | None = None  # if no results connect some teams to others; the largest is 1


class Standings(list[Standing], Advised):
    def __init__(
        self,
        rows: Iterable[Standing],
        title: str,
        since: str | None,
        footnotes: Iterable[str] = (),
        advice: Iterable[Message] = (),
    ) -> None:
        super().__init__(rows)
        self.title, self.footnotes, self.advice = title, list(footnotes), list(advice)
        self.since = since  # the day whose end, or whose release, the movement is measured from


class Entry(NamedTuple):
    """One change of a team's rating: a match, or a step whose `event` says what it was."""

    date: dt.date
    opponent: str | None
    rating_before: float
    expected: float | None
    change: float
    rating_after: float
    event: str
    match_id: int | None = None
    venue: str | None = None
    goals_for: int | None = None
    goals_against: int | None = None
    result: str | None = None
    type: str | None = None
    shootout_winner: str | None = None
    rank: int | None = None  # in a release, or at the end of a recent day


class History(list[Entry]):
    def __init__(
        self,
        rows: Iterable[Entry],
        team: str,
        against: str | None = None,
        footnotes: Iterable[str] = (),
        rank: int | None = None,
    ) -> None:
        super().__init__(rows)
        self.team, self.against, self.footnotes = team, against, list(footnotes)
        self.rank = rank  # today's

    @property
    def ranks(self) -> list[tuple[dt.date, int]]:
        """Those in releases or, if it has been in none, those after its matches."""
        ranked = [(entry.date, entry.rank, entry.opponent) for entry in self]
        released = [(day, rank) for day, rank, opponent in ranked if rank and not opponent]
        return released or [(day, rank) for day, rank, _ in ranked if rank]

    @property
    def best_rank(self) -> tuple[dt.date, int] | None:
        return min(self.ranks, key=lambda held: held[1], default=None)

    @property
    def worst_rank(self) -> tuple[dt.date, int] | None:
        return max(self.ranks, key=lambda held: held[1], default=None)

    @property
    def ratings(self) -> list[tuple[dt.date, float]]:
        """Every rating that the team has held, starting with the one it first played on."""
        start = [(self[0].date, self[0].rating_before)] if self and self[0].opponent else []
        return start + [(entry.date, entry.rating_after) for entry in self]

    @property
    def daily(self) -> list[tuple[dt.date, float]]:
        """The rating at the end of each day on which it changed."""
        return list({entry.date: entry.rating_after for entry in self}.items())

    @property
    def peak(self) -> tuple[dt.date, float] | None:
        return max(self.ratings, key=lambda held: held[1], default=None)

    @property
    def low(self) -> tuple[dt.date, float] | None:
        return min(self.ratings, key=lambda held: held[1], default=None)

    @property
    def record(self) -> tuple[int, int, int]:
        """Wins, draws and losses."""
        results = Counter(entry.result for entry in self)
        return results["W"], results["D"], results["L"]


class Journey(NamedTuple):
    team: str
    played: int
    start: float
    end: float
    change: float
    high: float
    low: float


class Round(NamedTuple):
    round: int
    date: dt.date
    leader: str
    points: Points
    riser: str | None
    rise: float | None
    faller: str | None
    fall: float | None


class Replayed(NamedTuple):
    title: str
    matches: list[Match]
    teams: list[Journey]
    rounds: list[Round]  # only for a season
    upsets: list[Match]


class TableRow(NamedTuple):
    position: int
    team: str
    played: int
    won: int
    drawn: int
    lost: int
    goals_for: int | None  # these three are None in a table of games without goals
    goals_against: int | None
    goal_difference: int | None
    points: Points
    adjustment: Points
    form: str
    rating: float
    stage: str
    group: str | None
    zone: str | None  # where its place leads: promoted, relegated, or the next stage's name


class Table(list[TableRow], Advised):
    def __init__(
        self, rows: Iterable[TableRow], title: str, footnotes: list[str], advice: list[Message]
    ) -> None:
        super().__init__(rows)
        self.title, self.advice = title, advice
        self.footnotes = footnotes  # deductions and ties


class BracketRow(NamedTuple):
    """One tie. A side or a winner that is not yet known is None."""

    round: str
    home: str | None
    away: str | None
    winner: str | None
    number: int
    home_slot: str | None
    away_slot: str | None
    score: str | None  # over all its matches
    date: dt.date | None
    venue: str | None
    match_ids: list[int]


class Bracket(list[BracketRow], Advised):
    def __init__(self, rows: Iterable[BracketRow], title: str, advice: list[Message]) -> None:
        super().__init__(rows)
        self.title, self.advice = title, advice


class Season(NamedTuple):
    """`first` and `last` are None until it has a match."""

    competition: str | None
    season: str
    first: dt.date | None
    last: dt.date | None
    matches: int
    win_points: Points
    draw_points: Points
    tiebreak: list[str]
    structure: str
    tier: int | None
    promoted: int
    relegated: int


class Calculation(NamedTuple):
    expected: float
    change: float
    rating: float
    opponent_rating: float
    opponent_change: float
    actual: float
    k: float
    divisor: float
    rules: str
    special_rules: list[str]


class RuleChange(NamedTuple):
    """The rules from the start of a day; the first have no `start`."""

    start: dt.date | None
    name: str
    changes: dict[str, object]  # the settings that differ from those before


class MatchType(NamedTuple):
    type: str
    weight: float
    k: float
    default: bool
    kind: str


class Stake(NamedTuple):
    """Where one outcome of a pairing would leave both teams."""

    outcome: str
    home: str
    home_change: float
    home_rank: int | None
    away: str
    away_change: float
    away_rank: int | None


class WhatIf(Standings):
    """Standings after unsaved results, with movement from today's."""

    def __init__(
        self, rows: Iterable[Standing], title: str, teams: list[str], stakes: list[Stake]
    ) -> None:
        super().__init__(rows, title, None)
        self.teams = teams  # those that play
        self.stakes = stakes


class Difference(NamedTuple):
    """Our rating beside a published one. `rating` is None for a team that the ledger lacks."""

    team: str
    rating: float | None
    published: float
    difference: float | None
    agrees: bool
    matches: list[Match]  # for a team that differs, those since its last dated rating
