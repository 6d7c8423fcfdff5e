"""Standings, and a team's history."""

from datetime import date

from ledger.model import Entry, History, Message, NotFound, Standing, Standings
from ledger.rating.formula import result_of
from ledger.rating.ranking import ranks
from ledger.rating.state import State, form_letters, played, rated_among, record_of
from ledger.services.choosing import choose_season, view_under
from ledger.services.rule_files import RulesLike
from ledger.store import history, timeline
from ledger.store.book import Book
from ledger.store.matches import Where
from ledger.values.dates import END, DateLike, parse_days, parse_period, shift
from ledger.values.names import name_key
from ledger.values.numbers import parse_limit, parse_whole


def standings(
    book: Book,
    *,
    as_of: DateLike | None = None,
    since: DateLike | None = None,
    competition: str | None = None,
    season: str | None = None,
    group: str | None = None,
    active_within: int | str | None = None,
    min_matches: int = 0,
    top: int | None = None,
    rules: RulesLike | None = None,
) -> Standings:
    """Teams by rating: now, or at the end of the day `as_of` or of a season.

    Movement is from the end of the day `since`, else of the previous match day.
    `active_within` is a number of days, or text such as "18m" or "4y".
    """
    (start, day), where, name = parse_period(since, as_of), Where(played=True), None
    top, min_matches = parse_limit(top, "top"), parse_whole(min_matches, "min_matches")
    view_under(book, rules)
    eligible = set(book.teams.names if group is None else _members(book, group))
    if competition is not None or season is not None:
        span = choose_season(book, competition, season, day)
        name = book.competitions.title(span.season.id)
        where = where.within(span)
        start, day = min(start, span.last), min(day, span.last)
        eligible &= book.matches.teams_in(Where(seasons=where.seasons))
    state = timeline.through(book, day).state
    teams = [team for team in ranked_teams(book, state, day) if team in eligible]
    if active_within is not None:
        first = shift(min(day, book.today), -parse_days(active_within))
        recent = Where(first, day, ids=[state.last_match[team] for team in teams])
        active = set(book.matches.columns(["id"], recent)["id"])
        teams = [team for team in teams if state.last_match[team] in active]
    teams = [team for team in teams if played(state.record, team) >= min_matches]

    baseline = (
        start
        if since is not None
        else _previous_match_day(book, where._replace(end=min(day, book.today)))
    )
    earlier = timeline.through(book, baseline).state if baseline else None
    title = Message("standings_title", rules=book.rules.name, season=name, day=as_of and day)
    return Standings(standing_rows(book, teams, state, earlier)[:top], str(title), baseline)


def team_history(
    book: Book,
    team: str,
    *,
    against: str | None = None,
    start: DateLike | None = None,
    end: DateLike | None = None,
    rules: RulesLike | None = None,
) -> History:
    """Every change of a team's rating, oldest first; with `against`, only their matches."""
    first, last = map(date.fromisoformat, parse_period(start, end))
    view_under(book, rules)
    team_id = book.teams.require(team)
    opponent = None if against is None else book.teams.names[book.teams.require(against)]
    entries = _entries(book, team_id)
    if opponent or (start, end) != (None, None):
        entries = [e for e in entries if first <= e.date <= last and opponent in (None, e.opponent)]
    return History(entries, book.teams.names[team_id], opponent)


def ranked_teams(book: Book, state: State, day: str = END) -> list[int]:
    """Everyone but guests and, looking back, teams that had not yet appeared."""
    if book.matches.has_results_after(day):
        return list(rated_among(state, book.teams.names))
    return [team for team in book.teams.names if not state.guest[team]]


def standing_rows(
    book: Book, teams: list[int], state: State, earlier: State | None
) -> list[Standing]:
    was = ranks(rated_among(earlier, teams), earlier.rating) if earlier else {}
    return [
        Standing(
            rank=rank,
            team=book.teams.names[team],
            rating=state.rating[team],
            played=won + drawn + lost,
            won=won,
            drawn=drawn,
            lost=lost,
            form=form_letters(state.form[team]),
            rank_change=was[team] - rank if team in was else None,
            rating_change=state.rating[team] - earlier.rating[team] if earlier else None,
            group=book.teams.rows[team].group_name,
        )
        for team, rank in ranks(teams, state.rating).items()
        for won, drawn, lost in [record_of(state, team)]
    ]


def _entries(book: Book, team: int) -> list[Entry]:
    names, types, day_of = book.teams.names, book.type_names, date.fromisoformat
    entries = [
        Entry(
            date=day_of(match.date),
            opponent=names[match.opponent_id],
            rating_before=match.rating_before,
            expected=match.expected,
            change=match.rating_after - match.rating_before,
            rating_after=match.rating_after,
            event="match",
            match_id=match.id,
            venue=match.venue,
            goals_for=match.scored,
            goals_against=match.conceded,
            result="WDL"[result_of(match.scored, match.conceded)],
            type=types[match.type_id],
        )
        for match in history.of_team(book, team)
    ]
    if not (steps := history.steps_of(book, team)):
        return entries
    position = {entry.match_id: i for i, entry in enumerate(entries)}
    # A dated rating comes first in its day; any other step comes just before its match.
    keyed = [((entry.date, i, 1), entry) for i, entry in enumerate(entries)]
    for step in steps:
        day, before, after = day_of(step.date), step.rating_before, step.rating_after
        entry = Entry(day, None, before, None, after - before, after, step.reason)
        keyed.append(((day, position.get(step.match_id, -1), 0), entry))
    return [entry for _, entry in sorted(keyed, key=lambda pair: pair[0])]


def _members(book: Book, group: str) -> list[int]:
    grouped = {team.id: team.group_name for team in book.teams.all if team.group_name}
    if members := [team for team, name in grouped.items() if name_key(name) == name_key(group)]:
        return members
    if grouped:
        raise NotFound(
            "no_such_group", field="group", name=group, candidates=sorted({*grouped.values()})
        )
    raise NotFound("no_groups", field="group")


def _previous_match_day(book: Book, where: Where) -> str | None:
    if (latest := book.matches.last_day(where)) is None:
        return None
    eve = shift(latest, -1)
    return book.matches.last_day(where._replace(end=eve)) or eve
