"""Running a league: the points table, deductions, and each competition's rules."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from ledger.api.base import Base
from ledger.api.lookup import choose_matches, choose_season, describe
from ledger.errors import Conflict, InvalidInput, NotFound
from ledger.files.rules import RulesLike
from ledger.league.facts import Fact
from ledger.league.table import (
    TableRules,
    Tie,
    all_have_met,
    build_table,
    counting,
    games_by_team,
    unmarked_play_offs,
)
from ledger.records import Receipt, Season, Table, TableRow
from ledger.store import timeline
from ledger.store.book import Book
from ledger.store.competitions import SeasonRow, Span
from ledger.store.matches import Where
from ledger.values.dates import END, DateLike, days_between, parse_date, today
from ledger.values.names import clean_name, name_key
from ledger.values.numbers import parse_whole
from ledger.values.words import count, indented, listed

Tiebreak = str | Sequence[str]

_LONG_QUIET = 60  # days without a match after which a season whose teams have all met is over


class SeasonFacts:
    """What one season's table rests on, as of the end of a day."""

    def __init__(
        self, book: Book, span: Span, as_of: str = END, facts: list[Fact] | None = None
    ) -> None:
        self.book, self.span, self.as_of = book, span, as_of
        self.title = book.competitions.title(span.season.id)
        self.rules = table_rules(book, span.season)
        self.notes: list[str] = []
        if facts is None:
            facts = book.matches.bare_facts(Where(seasons=[span.season.id], knockout=False))
        self.matches = counting(facts, book.type_names)
        games = games_by_team(self.matches)
        if play_offs := self._play_offs(games):
            self.matches = [match for match in self.matches if match not in play_offs]
            games -= games_by_team(play_offs)
        self.teams = sorted(games, key=book.teams.alphabetical.__getitem__)
        self.played: list[Fact] = []
        self.to_come: list[Fact] = []
        for match in self.matches:
            pending = match.home_score is None or match.date > as_of
            (self.to_come if pending else self.played).append(match)
        self.adjustments = [
            row for row in book.competitions.adjustments(span.season.id) if row.date <= as_of
        ]

    def adjustments_by(self, day: str = END) -> Counter[int]:
        points: Counter[int] = Counter()
        for row in self.adjustments:
            points[row.team] += row.points if row.date <= day else 0
        return points

    @property
    def superseded(self) -> bool:
        """Whether its results are all in and a later season follows, whatever is left unplayed."""
        competition = self.span.season.competition
        spans = self.book.competitions.spans(competition)[competition]
        later = any(span.first > self.span.first for span in spans)
        return (
            later
            and bool(self.played)
            and not any(m.played or m.date > self.as_of for m in self.to_come)
            and self.span.last < today()
        )

    @property
    def over(self) -> bool:
        quiet = days_between(self.span.last, today()) > _LONG_QUIET
        return (quiet and not self.to_come and all_have_met(self.played)) or self.superseded

    def _play_offs(self, games: Counter[int]) -> list[Fact]:
        """Unmarked play-offs that are beyond doubt. Any suspects are noted."""
        suspects, certain = unmarked_play_offs(self.matches, games)
        if suspects:
            lines = [f"match {match.id}: {describe(self.book, match)}" for match in suspects]
            ids = " ".join(str(match.id) for match in suspects)
            self.notes.append(
                f"These look like play-offs{', so they are left out' * certain}:{indented(lines)}\n"
                f"Mark them with:\n  ledger match edit {ids} --knockout"
            )
        return suspects if certain else []


class League(Base):
    def table(
        self,
        *,
        competition: str | None = None,
        season: str | None = None,
        as_of: DateLike | None = None,
        home: bool = False,
        away: bool = False,
        win_points: int | None = None,
        draw_points: int | None = None,
        tiebreak: Tiebreak | None = None,
        rules: RulesLike | None = None,
    ) -> Table:
        """A season's points table. `home` or `away` counts only those, with no deductions."""
        day = END if as_of is None else parse_date(as_of)
        with self._reading(rules) as book:
            facts = SeasonFacts(book, choose_season(book, competition, season, day), day)
            facts.rules = facts.rules.changed(win_points, draw_points, tiebreak).checked()
            ratings = timeline.through(book, min(day, facts.span.last)).state.rating
            return points_table(facts, ratings, (home or not away, away or not home))

    def deduct(
        self,
        team: str,
        points: int,
        on: DateLike = "today",
        *,
        reason: str | None = None,
        competition: str | None = None,
        season: str | None = None,
    ) -> Receipt:
        """Take table points from a team. Below 0 awards them, and 0 cancels that day's."""
        day, points = parse_date(on), parse_whole(points, "The points", -1000, 1000)
        reason = None if reason is None else clean_name(reason, "The reason")
        with self._writing("deduct") as write:
            book = write.book
            team_id = book.teams.require(team)
            name, season_id = (
                book.teams.names[team_id],
                _season_of(book, team_id, day, competition, season),
            )
            title = book.competitions.title(season_id)
            if points:
                book.competitions.adjust(season_id, team_id, day, -points, reason)
                write.say(f"{_adjustment(name, -points, day, reason)} It counts in {title}.")
            else:
                stored = book.competitions.adjustments(season_id)
                if not (
                    cancelled := [row for row in stored if (row.team, row.date) == (team_id, day)]
                ):
                    raise NotFound(
                        f"{name} has no deduction or award on {day} in {title}. See `ledger table`."
                    )
                book.competitions.remove_adjustments(row.id for row in cancelled)
                for row in cancelled:
                    write.say(f"Cancelled: {_adjustment(name, row.points, day, row.reason)}")
        return write.receipt

    def competitions(self) -> list[Season]:
        """Every season of every competition, with its table's rules."""
        with self._reading() as book:
            sizes = book.matches.counts_by_season()
            return [
                Season(
                    book.competitions.all[competition].name or None,
                    season.label,
                    date.fromisoformat(first),
                    date.fromisoformat(last),
                    sizes[season.id],
                    *rules[:2],
                    list(rules.tiebreak),
                )
                for competition, spans in book.competitions.spans().items()
                for season, first, last in spans
                for rules in [table_rules(book, season)]
            ]

    def set_competition(
        self,
        competition: str | None = None,
        *,
        season: str | None = None,
        win_points: int | None = None,
        draw_points: int | None = None,
        tiebreak: Tiebreak | None = None,
        rename: str | None = None,
    ) -> Receipt:
        """Store the table's rules, or a new name, for a competition or for one of its seasons."""
        given = {"win_points": win_points, "draw_points": draw_points, "tiebreak": tiebreak}
        if rename is None and all(item is None for item in given.values()):
            raise InvalidInput(
                "Say what to set: --win-points, --draw-points, --tiebreak or --rename."
            )
        with self._writing("competition set") as write:
            book = write.book
            row = choose_season(book, competition, season).season
            old = table_rules(
                book,
                row if season else row._replace(win_points=None, draw_points=None, tiebreak=None),
            )
            new = old.changed(win_points, draw_points, tiebreak).checked()
            before, after = (
                {**each._asdict(), "tiebreak": ",".join(each.tiebreak)} for each in (old, new)
            )
            values = {key: after[key] for key, item in given.items() if item is not None}
            title = (
                book.competitions.title(row.id)
                if season
                else book.competitions.label(row.competition)
            )
            for key in values:
                write.say(f"{title}: {key.replace('_', ' ')} {before[key]} → {after[key]}.")
            if rename is not None:
                values |= _new_name(
                    book, row, clean_name(rename, "The new name"), season is not None
                )
                write.say(f"Renamed {title} → {clean_name(rename)}.")
            book.competitions.change(row.competition, row.id if season else None, values)
        return write.receipt


def table_rules(book: Book, season: SeasonRow) -> TableRules:
    """A season's own rules, else its competition's, else the usual ones."""
    rules = TableRules()
    for row in (book.competitions.all[season.competition], season):
        rules = rules.changed(
            row.win_points, row.draw_points, row.tiebreak.split(",") if row.tiebreak else None
        )
    return rules


def points_table(
    facts: SeasonFacts, ratings: Sequence[float], sides: tuple[bool, bool] = (True, True)
) -> Table:
    names = facts.book.teams.names
    adjustments = facts.adjustments_by() if all(sides) else Counter()
    over = facts.rules.uses_head_to_head and facts.over
    lines, ties = build_table(facts.teams, facts.played, adjustments, facts.rules, over, sides)
    rows = [
        TableRow._make(
            (
                line.position,
                names[line.team],
                *line[2:8],
                line.goals_for - line.goals_against,
                line.points,
                adjustments[line.team],
                line.form,
                ratings[line.team],
            )
        )
        for line in lines
    ]
    footnotes = [
        _adjustment(names[row.team], row.points, row.date, row.reason)
        for row in facts.adjustments
        if all(sides)
    ]
    footnotes += [_tie(tie, names) for tie in ties if facts.played]
    title = facts.title + ("" if all(sides) else ", home matches" if sides[0] else ", away matches")
    notes = (
        facts.notes
        if rows
        else ["This season has only friendlies and knock-out matches, which make no table."]
    )
    return Table(
        rows, title + ("" if facts.as_of == END else f", as of {facts.as_of}"), footnotes, notes
    )


def _adjustment(team: str, points: int, day: str, reason: str | None) -> str:
    verb = "deducted" if points < 0 else "awarded"
    return (
        f"{team}: {count(abs(points), 'point')} {verb} on {day}{f' ({reason})' if reason else ''}."
    )


def _tie(tie: Tie, names: dict[int, str]) -> str:
    rules = [
        rule.replace("-", " ").replace("head to head", "head-to-head") for rule in tie.split_by
    ]
    verdict = f"split by {', then '.join(rules)}" if rules else "level on every tie-breaker"
    verdict += "; some still level" if rules and tie.still_level else ""
    return f"{listed(map(names.get, tie.teams), 6)}: {verdict}."


def _season_of(book: Book, team: int, day: str, competition: str | None, season: str | None) -> int:
    """The team's league season that is nearest the day, among those that the user allows."""
    where = choose_matches(book, competition, season)._replace(teams=[team])
    if not (matches := counting(book.matches.facts(where), book.type_names)):
        raise NotFound(
            f"{book.teams.names[team]} has no match in such a table. Check --competition and "
            "--season."
        )
    days: dict[int, list[str]] = {}
    for match in matches:
        days.setdefault(match.season_id, []).append(match.date)
    distance = {
        each: max(0, days_between(day, its[0]), days_between(its[-1], day))
        for each, its in days.items()
    }
    nearest = [each for each in distance if distance[each] == min(distance.values())]
    if len(nearest) > 1:
        titles = listed(map(book.competitions.title, nearest))
        raise InvalidInput(
            f"That could count in any of: {titles}. Choose with --competition and --season."
        )
    return nearest[0]


def _new_name(book: Book, row: SeasonRow, name: str, of_season: bool) -> dict[str, object]:
    others = [
        each
        for each in book.competitions.seasons.values()
        if each.competition == row.competition and each != row
    ]
    taken = (
        name in [each.label for each in others]
        if of_season
        else book.competitions.find(name) not in (None, row.competition)
    )
    if taken:
        raise Conflict(f"{name} is taken. To move matches there, use `ledger match edit`.")
    return {"label": name} if of_season else {"name": name, "key": name_key(name)}
