"""Storing a published list of ratings, from the day that it stopped counting matches."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from ledger.rating.presets import waits_for_tournaments
from ledger.rating.replay import DatedRating
from ledger.store.book import Book
from ledger.store.matches import Where
from ledger.store.write import Write
from ledger.values.dates import days_between, shift

_LONGEST_TOURNAMENT = 45  # days
_LONGEST_REST = 14  # days, between a tournament's matches
_STILL_ON = 3  # days after the latest match of a group stage


def store_release(write: Write, day: str, listed: Sequence[DatedRating]) -> None:
    """One made during a final tournament counts nothing from that tournament's first day on."""
    teams, since = write.book.teams, _first_uncounted(write.book, day)
    stored = teams.dated_ratings(shift(day, -_LONGEST_TOURNAMENT), day)
    # Another figure that a team was given for that earlier day is not overwritten.
    others = {d.team: d.rating for d in stored.values() if d.date == since and d.released != day}
    wanted = {
        each.team: each._replace(date=day if is_taken else since, released=day)
        for each in listed
        for is_taken in [others.get(each.team) not in (None, each.rating)]
    }
    # A list without a team's rating leaves the one that it has for that day.
    for old in stored.values():
        new = wanted.get(old.team)
        if new and new.rating is None and day in (old.date, old.released):
            wanted[old.team] = new._replace(rating=old.rating, rank=old.rank)
    ours = {i: d for i, d in stored.items() if d.released == day and d.team in wanted}
    teams.remove_dated(i for i, each in ours.items() if each.date != wanted[each.team].date)
    teams.put_dated(wanted.values())
    if since != day and since not in {each.date for each in ours.values()}:
        write.say("release_left_out_finals", day=day, since=since)


def follow_tournaments(write: Write, first: str, last: str) -> None:
    """Store again the releases that matches of this period may have a bearing on."""
    period = shift(first, -2 * _LONGEST_TOURNAMENT), shift(last, _LONGEST_TOURNAMENT)
    releases: dict[str, list[DatedRating]] = {}
    for each in write.book.teams.dated_ratings(*period).values():
        if each.released and each.released >= shift(first, -_LONGEST_TOURNAMENT):
            releases.setdefault(each.released, []).append(each)
    for day, listed in releases.items():
        store_release(write, day, listed)


def _first_uncounted(book: Book, day: str) -> str:
    """When the earliest of the final tournaments under way began, or else the day itself."""
    if not waits_for_tournaments(book.rulebook.on(day)):
        return day
    finals = [type_id for type_id, nature in book.natures.items() if nature.protected]
    near = Where(shift(day, -_LONGEST_TOURNAMENT), shift(day, _LONGEST_TOURNAMENT), types=finals)
    starts, season_of = [day], attrgetter("season_id")
    for _, season in groupby(sorted(book.matches.facts(near), key=season_of), season_of):
        matches = list(season)
        if before := [match for match in matches if match.date < day]:
            last, later = before[-1], matches[len(before) :]
            goes_on = bool(later) and days_between(last.date, later[0].date) <= _LONGEST_REST
            if goes_on or (not last.knockout and days_between(last.date, day) <= _STILL_ON):
                starts.append(before[0].date)
    return min(starts)
