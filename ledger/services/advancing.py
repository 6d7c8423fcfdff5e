"""Teams moving on through a season: ties that fill themselves, corrections and withdrawals."""

from collections.abc import Iterator, Mapping

from ledger.competition.bracket import NOBODY, BracketSoFar, TieSoFar, winner_of
from ledger.competition.diary import Diary
from ledger.competition.places import split_groups
from ledger.competition.season import SeasonSoFar, teams_in
from ledger.importing.match_types import TypeChooser, implied_terms
from ledger.importing.shaping import in_stages
from ledger.importing.walkovers import walked_over
from ledger.model import Conflict, Fact, Side, Span, Tie
from ledger.store.book import Book
from ledger.store.match_records import records_of
from ledger.store.matches import Where
from ledger.store.seasons import save, whole_season
from ledger.store.write import Write
from ledger.values.dates import shift

_REST = 4  # days before a replay, or before a tie whose own day has gone by
_LISTED = 4


def follow_corrections(write: Write, span: Span) -> None:
    """Put the right teams into later fixtures. A later result with the wrong ones refuses it."""
    book, season = write.book, whole_season(write.book, span)
    if span.season.stated:  # a match that has just been added is not yet in its stage
        season = SeasonSoFar(
            season.stored._replace(matches=in_stages(book, span, season.stored)[1])
        )
    changes, idle = dict[Fact, Mapping[int, int]](), list[Fact]()
    for stage in season.structure.tables[1:]:
        changes |= _across_the_split(season, stage)
    bracket = BracketSoFar(season) if season.stored.ties else None
    everyone = teams_in(season.matches(len(season.structure.stages)))
    for each in bracket.ties.values() if bracket else ():
        heirs = _heirs(each, everyone)
        is_ours = each.tie.filled and all(match.is_open for match in each.matches)
        if is_ours and (None in each.due or NOBODY in each.due):
            idle += each.matches
        elif heirs:
            changes |= dict.fromkeys(each.matches, heirs)
        elif each.tie.filled and each.winner:
            idle += (match for match in each.matches if match.is_open)  # a replay, now needless
    if played := [match for match in changes if not match.is_open]:
        raise Conflict("later_match_played", matches=records_of(book, *played))
    pairs = [(match, _handed_over(book, match, heirs)) for match, heirs in changes.items()]
    for old, new in pairs[:_LISTED]:
        write.say("fixture_follows", matches=records_of(book, new), was=records_of(book, old)[0])
    if len(pairs) > _LISTED:
        write.say("and_more", number=len(pairs) - _LISTED)
    if idle:
        write.say("fixtures_taken_back", matches=records_of(book, *idle))
    book.matches.revise(pairs)
    book.matches.discard(match.id for match in idle)


def _heirs(each: TieSoFar, everyone: set[int]) -> dict[int, int]:
    """Who should have each side's place in the tie's matches, where that is another team."""
    if not each.matches:
        return {}
    playing, due = each.matches[0].teams, list(each.due)
    for side, slot in enumerate(each.tie.slots):
        # In a draw, a place in the table says that a team goes on, and not against whom.
        if due[side] == NOBODY or (each.tie.drawn and slot[:1].isdigit() and due[side] in everyone):
            due[side] = None
    if playing[1] == due[0] or playing[0] == due[1]:
        due.reverse()
    return {was: now for was, now in zip(playing, due) if now and now != was}


def _across_the_split(season: SeasonSoFar, stage: int) -> dict[Fact, Mapping[int, int]]:
    stored = {
        e.team_id: e.group_name for e in season.stored.entrants if e.stage == stage and e.seed
    }
    due = {each.team_id: each.group_name for each in split_groups(season, stage)}
    heirs: dict[int, int] = {}
    for group in set(stored.values()) if due else ():
        was, now = ({team for team in side if side[team] == group} for side in (stored, due))
        heirs |= zip(sorted(was - now - season.withdrawn.keys()), sorted(now - was))
    return {match: heirs for match in season.matches(stage) if heirs.keys() & match.teams}


def _handed_over(book: Book, match: Fact, heirs: Mapping[int, int]) -> Fact:
    home, away = (heirs.get(team, team) for team in match.teams)
    grounds = book.teams.grounds
    venue = grounds.get(home) if match.venue == grounds.get(match.home_id) else match.venue
    return match._replace(home_id=home, away_id=away, venue=venue)


def carry_on(write: Write, span: Span, type_id: int | None = None) -> None:
    """Make the fixtures of ties whose sides are known, and dispose of withdrawn teams'."""
    book, season = write.book, whole_season(write.book, span)
    _dispose_of_withdrawn(write, season)
    if not any(tie.date or tie.filled for tie in season.stored.ties):
        return
    ties = BracketSoFar(season).ties.values()
    for each in (each for each in ties if each.tie.filled):
        _refuse_needless_replay(book, season, each)
    if wanted := [match for each in ties for match in _fixtures_wanted(book, season, each)]:
        booked = book.matches.facts(Where(min(match.date for match in wanted)))
        diary = Diary(book.teams.grounds, booked)
        new = [_typed(book, span, season, diary.fit_in(match), type_id) for match in wanted]
        numbers = {match.tie for match in new}
        plan = [t._replace(filled=True) if t.number in numbers else t for t in season.stored.ties]
        save(book, Tie, {span.season.id: plan})
        added = records_of(book, *book.matches.add(new))
        write.say("ties_filled", number=len(added), matches=added)


def _refuse_needless_replay(book: Book, season: SeasonSoFar, each: TieSoFar) -> None:
    legs, away_goals = each.tie.legs, season.structure.stages[-1].away_goals
    for played in range(legs, len(each.results)):
        if winner_of(each.results[:played], legs, away_goals):
            raise Conflict("tie_was_decided", matches=records_of(book, *each.results[played:]))


def _fixtures_wanted(book: Book, season: SeasonSoFar, each: TieSoFar) -> Iterator[Fact]:
    tie, (home, away), stage = each.tie, each.sides, len(season.structure.stages)
    if not (tie.date and home and away) or each.winner or NOBODY in each.sides:
        return
    standing = [match for match in each.matches if match.stands]
    is_level = len(each.results) == len(standing) >= tie.legs
    wanted = len(standing) + 1 if is_level and season.structure.stage(stage).replays else tie.legs
    theirs = (m for m in season.stored.matches if not m.is_open and {home, away} & {*m.teams})
    latest = max((match.date for match in (*theirs, *standing)), default="")
    for leg in range(len(standing), wanted):
        planned = (tie.date, tie.second_date)[leg] if leg < tie.legs else None
        day = planned if planned and planned > latest else shift(latest, _REST)
        latest, (host, visitor) = day, (away, home) if leg % 2 else (home, away)
        ground = None if tie.neutral else book.teams.grounds.get(host)
        yield Fact(0, day, tie.time, host, visitor, stage=stage, tie=tie.number)._replace(
            round=tie.round, venue=tie.venue or ground, neutral=bool(tie.neutral), knockout=True
        )


def _typed(book: Book, span: Span, season: SeasonSoFar, match: Fact, type_id: int | None) -> Fact:
    """Of the type of the season's other matches; but among nations, that goes by the round."""
    match = match._replace(season_id=span.season.id)
    type_id = type_id or next((each.type_id for each in season.stored.matches), None)
    if type_id and not book.natures[type_id].protected:
        return match._replace(type_id=type_id)
    name = book.competitions.name_of(span.season.id)
    neutral = match.neutral or TypeChooser(book, None).is_neutral(name, match.date, match.home_id)
    return implied_terms(book, match._replace(neutral=neutral), name, knockout=True)


def _dispose_of_withdrawn(write: Write, season: SeasonSoFar) -> None:
    book, gone, pairs = write.book, season.withdrawn, list[tuple[Fact, Fact]]()
    for match in (match for match in season.stored.matches if gone.keys() & match.teams):
        leaver, *other = (gone[team] for team in match.teams if team in gone)
        if match.played and not match.awarded and match.date > leaver.date:
            team, matches = book.teams.names[leaver.team_id], records_of(book, match)
            raise Conflict("played_after_leaving", team=team, day=leaver.date, matches=matches)
        if match.is_open and other:
            pairs.append((match, match.halted("double-forfeit" if match.tie else "void")))
        elif match.is_open and (match.tie or leaver.terms == "award"):
            winner: Side = "away" if leaver.team_id == match.home_id else "home"
            pairs.append((match, walked_over(book, match, winner)._replace(unrated=True)))
        elif match.is_open:
            pairs.append((match, match.halted("void")))
    book.matches.revise(pairs)
    awarded = sum(new.played for _, new in pairs)
    for code, number in (("fixtures_awarded", awarded), ("fixtures_voided", len(pairs) - awarded)):
        if number:
            write.say(code, number=number)
