"""Recording matches, and reading them back."""

from datetime import time as Time

from ledger.api.base import Base, Write
from ledger.api.lookup import choose_matches, describe, match_records, require_match
from ledger.api.placing import seasons_for, usual_competition
from ledger.errors import Conflict, InvalidInput
from ledger.files.rules import RulesLike
from ledger.league.facts import Fact
from ledger.league.stages import club_type, is_knockout_round
from ledger.rating.explain import explain
from ledger.rating.formula import Outcome
from ledger.rating.match_types import implies_knockout, is_friendly
from ledger.records import Match, MatchReport, Receipt
from ledger.store import timeline
from ledger.store.book import Book
from ledger.store.competitions import UNNAMED
from ledger.store.matches import Where
from ledger.values.dates import (
    NO_TIME,
    DateLike,
    parse_date,
    parse_time,
    require_past,
    time_in_date,
)
from ledger.values.names import clean_name, slips
from ledger.values.numbers import parse_limit
from ledger.values.scores import ScoreLike, Side, parse_score
from ledger.values.words import indented, listed, quoted


class Matches(Base):
    def add_match(
        self,
        home: str,
        away: str,
        score: ScoreLike | None = None,
        *,
        date: DateLike = "today",
        time: Time | str | None = None,
        type: str | None = None,
        competition: str | None = None,
        season: str | None = None,
        round: str | None = None,
        neutral: bool = False,
        knockout: bool | None = None,
        shootout_winner: str | None = None,
        awarded: bool = False,
        unrated: bool = False,
        again: bool = False,
        create: bool = False,
    ) -> Receipt:
        """Record a result, or a fixture if there is no score. A result fills its fixture.

        `again` allows a second match for the same teams on a day; `create` allows a new team
        whose name is one slip from another's.
        """
        day, kick_off = parse_date(date), time_in_date(date) if time is None else parse_time(time)
        competition = (
            None if competition is None else clean_name(competition, "A competition's name")
        )
        with self._writing("match add", create=True) as write:
            book = write.book
            match_type = book.rules.find_type(
                club_type(competition or "") if type is None else type
            )
            home_id, away_id = find_or_create(write, [home, away], create)
            round = None if round is None else clean_name(round, "A round's name")
            fact = Fact(
                0, day, kick_off, home_id, away_id, type_id=book.type_ids[match_type], round=round
            )
            fact = fact._replace(neutral=neutral, awarded=awarded, unrated=unrated)
            fact = fact._replace(
                knockout=is_knockout(match_type, round) if knockout is None else knockout
            )
            fact = checked(book, with_result(book, fact, score, shootout_winner))

            same_day = (
                [] if again else book.matches.facts(Where(day, day, teams=[home_id, away_id]))
            )
            fixture = next((other for other in same_day if fact.played and not other.played), None)
            if not fixture:
                refuse_twin(book, same_day)
            if not fixture or competition or season:
                fact = placed(book, fact, competition, season)
            if fixture := fixture or (
                None if again else _fixture_on_another_day(book, fact, type is not None)
            ):
                fact = _filled(fixture, fact, type is not None, knockout is not None)
                book.matches.update({fact.id: fact._asdict()})
                verb = f"Filled the fixture of {fixture.date}, match"
            else:
                columns = {name: [item] for name, item in fact._asdict().items() if name != "id"}
                fact = fact._replace(id=book.matches.insert(columns)[0])
                verb = "Added match" if fact.played else "Added fixture"
            write.say(f"{verb} {fact.id}: {describe(book, fact)}.")
            write.rerate()
            write.receipt.report = report_on(book, fact)
        return write.receipt

    def matches(
        self,
        *,
        team: str | None = None,
        competition: str | None = None,
        season: str | None = None,
        start: DateLike | None = None,
        end: DateLike | None = None,
        type: str | None = None,
        played: bool | None = None,
        limit: int | None = None,
        rules: RulesLike | None = None,
    ) -> list[Match]:
        """Matches in replay order, with both ratings before and after.

        `played=False` gives the fixtures. `limit` keeps the latest matches, or the next fixtures.
        """
        limit = parse_limit(limit, "The limit")
        with self._reading(rules) as book:
            where = choose_matches(book, competition, season, start, end)._replace(
                played=played,
                teams=[] if team is None else [book.teams.require(team)],
                types=None if type is None else [book.type_ids[book.rules.find_type(type)]],
            )
            return (
                match_records(book, where)[:limit]
                if played is False
                else match_records(book, where, limit)
            )

    def match(self, match_id: int, *, rules: RulesLike | None = None) -> MatchReport:
        """One match, with the working behind its change of ratings."""
        with self._reading(rules) as book:
            return report_on(book, require_match(book, match_id))


def report_on(book: Book, fact: Fact) -> MatchReport:
    [match] = match_records(book, Where(ids=[fact.id]))
    if not fact.played or fact.unrated:
        return MatchReport(
            match, None, "it is marked unrated" if fact.played else "it has no score yet"
        )
    replay, teams = timeline.before(book, fact), (fact.home_id, fact.away_id)
    if guests := [book.teams.names[team] for team in teams if replay.state.guest[team]]:
        return MatchReport(match, None, f"a guest played ({listed(guests)})")
    explanation = explain(
        replay, teams, (match.home, match.away), outcome_of(book, fact), fact.season_id
    )
    return MatchReport(match, explanation, None)


def outcome_of(book: Book, fact: Fact) -> Outcome:
    flags = bool(fact.neutral), bool(fact.knockout), fact.shootout, bool(fact.unrated)
    return Outcome(
        fact.home_score or 0, fact.away_score or 0, book.type_names[fact.type_id], *flags
    )


def is_knockout(match_type: str, round_name: str | None = None) -> bool:
    """Whether a match is a knock-out when nobody says."""
    return implies_knockout(match_type) or (
        is_knockout_round(round_name) and not match_type.startswith("nations-")
    )


def find_or_create(write: Write, names: list[str], create: bool) -> list[int]:
    """The teams named. An unknown name makes a team, unless it looks like a slip."""
    teams = write.book.teams
    unknown = [clean_name(name) for name in names if not teams.find(name)]
    for name in () if create else unknown:
        if meant := slips(name, [*teams.names.values(), *(alias.name for alias in teams.aliases)]):
            raise Conflict(
                f"There is no team {quoted(name)}: did you mean {listed(meant, 3)}? "
                "Add --create if it is a new team."
            )
    for team in teams.create(unknown):
        write.say(f"New team: {teams.names[team]}.")
    return [teams.require(name) for name in names]


def with_result(
    book: Book, fact: Fact, score: ScoreLike | None, shootout_winner: str | None
) -> Fact:
    if score is not None:
        home, away, shootout, extra_time, awarded = parse_score(score)
        fact = fact._replace(home_score=home, away_score=away, shootout=shootout or fact.shootout)
        fact = fact._replace(
            extra_time=extra_time or fact.extra_time, awarded=awarded or fact.awarded
        )
    if shootout_winner is None:
        return fact
    sides: dict[int | None, Side] = {fact.home_id: "home", fact.away_id: "away"}
    if (side := sides.get(book.teams.find(shootout_winner))) is None:
        teams = " or ".join(book.teams.names[team] for team in (fact.home_id, fact.away_id))
        raise InvalidInput(
            f"The shoot-out winner {quoted(shootout_winner)} did not play. Name {teams}."
        )
    if score is not None and shootout not in (None, side):
        raise InvalidInput(
            "The score and --shootout-winner name different winners. Give one of them."
        )
    return fact._replace(shootout=side)


def checked(book: Book, fact: Fact) -> Fact:
    if fact.home_id == fact.away_id:
        raise InvalidInput(
            f"{book.teams.names[fact.home_id]} cannot play itself. Name two different teams."
        )
    if fact.played:
        require_past(fact.date, "A result")
    elif fact.shootout or fact.awarded:
        raise InvalidInput("A fixture cannot have a shoot-out or be awarded. Give the score too.")
    return fact


def refuse_twin(book: Book, same_day: list[Fact]) -> None:
    if same_day:
        raise Conflict(
            f"Match {same_day[0].id} is already {describe(book, same_day[0])}. Correct it with "
            f"`ledger match edit {same_day[0].id}`, or add --again for a second match that day."
        )


def placed(book: Book, fact: Fact, competition: str | None, season: str | None) -> Fact:
    usual = None
    if competition is None:
        usual = usual_competition(book, [fact.home_id, fact.away_id], fact.type_id, fact.date)
    chosen = usual or book.competitions.ensure(competition or UNNAMED)
    columns = {name: [item] for name, item in fact._asdict().items()}
    columns["season"] = [None if season is None else clean_name(season, "A season's label")]
    return fact._replace(season_id=seasons_for(book, chosen, columns, typed=True)[0])


def _fixture_on_another_day(book: Book, fact: Fact, type_given: bool) -> Fact | None:
    where = Where(played=False, teams=[fact.home_id, fact.away_id])
    if not fact.played or not (fixtures := book.matches.facts(where)):
        return None
    from ledger.league.plan import fixtures_for

    # With no type given, a fixture of any type but a friendly's will do.
    types = {
        each.type_id
        for each in fixtures
        if not (type_given or is_friendly(book.type_names[each.type_id]))
    }
    fits = [
        each
        for type_id in types | {fact.type_id}
        for each in fixtures_for(fact._replace(type_id=type_id), fixtures)
    ]
    if len(fits) > 1:
        lines = [f"match {each.id}: {describe(book, each)}" for each in fits]
        raise Conflict(
            f"Several fixtures fit this result:{indented(lines)}\nFill one with `ledger match "
            "edit ID "
            f"--score {fact.home_score}-{fact.away_score} --date {fact.date}`, or add --again for "
            "an extra match."
        )
    return fits[0] if fits else None


def _filled(fixture: Fact, result: Fact, type_given: bool, knockout_given: bool) -> Fact:
    """The result, keeping whatever only its fixture said."""
    same_time = result.time == NO_TIME and result.date == fixture.date
    return result._replace(
        id=fixture.id,
        time=fixture.time if same_time else result.time,
        type_id=result.type_id if type_given else fixture.type_id,
        season_id=result.season_id or fixture.season_id,
        round=result.round or fixture.round,
        neutral=result.neutral or fixture.neutral,
        knockout=result.knockout or (fixture.knockout and not knockout_given),
        unrated=result.unrated or fixture.unrated,
        corrected=fixture.corrected,
    )
