"""Surveying a file: its sheets become drafts of matches, with no word from the ledger yet."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from ledger.competition.labels import years_of
from ledger.files.cells import BLANKS, Cells, is_blank
from ledger.files.columns import Layout, missing_column
from ledger.files.sheets import Sheet
from ledger.importing.layouts import is_from
from ledger.importing.results import read_results, winning_side
from ledger.importing.rows import Batch, names_in, only
from ledger.model import NO_TIME, Drafts, InvalidInput, Message, Side
from ledger.values.dates import days_between, decide_day_first, parse_date, parse_time, time_in_date
from ledger.values.names import clean_name
from ledger.values.numbers import parse_flag
from ledger.values.rounds import group_in, is_knockout_round, is_later_phase

_BYE = r"(?i)\(?(bye|spielfrei|freilos|descansa|exempt|riposo)\)?"
_LONGEST_DELAY = 200  # days
_NO_DATE = BLANKS | {"tba", "tbc", "tbd"}
_COUNTER = r"(.*\S)\s*\((\d{1,3})\)"


def survey(
    sheets: Sequence[Sheet], layout: Layout, day_first: bool | None, today: str
) -> list[Batch]:
    """The sheets of one file. The order of day and month is settled once for them all."""
    tables = [Cells(sheet) for sheet in sheets]
    if day_first is None:
        usual = all(is_from("day_first", sheet.headers) for sheet in sheets) or None
        dates = {text.strip()[:100] for cells in tables for text in cells.distinct("date")}
        try:
            day_first = decide_day_first(dates, usual)
        except InvalidInput as error:
            error.values["file"] = sheets[0].place()
            raise
    return [_read(cells, day_first, layout.ignores("score"), today) for cells in tables]


def _read(cells: Cells, day_first: bool, scoreless: bool, today: str) -> Batch:
    sheet = cells.sheet
    cells.verbatim = is_from("export", sheet.headers) and not _marks_missing_values(cells)
    name = clean_name if cells.verbatim else _name_parser(cells)
    dates = cells.parse("date", lambda text: parse_date(text, day_first))
    home, away = cells.parse("home", name), cells.parse("away", name)
    drafts = Drafts(dates, home, away, **vars(read_results(cells, home, away)), line=sheet.lines)
    _leave_out_non_matches(cells, drafts)

    has_scores = "score" in cells or "home_score" in cells
    may_hold_scores = not (has_scores or scoreless) and sheet.unread_numbers
    winner = "shootout_winner" if "shootout_winner" in cells else "winner"
    only_shootouts = not (has_scores or may_hold_scores) and any(cells.distinct(winner))
    if only_shootouts:
        drafts = drafts._replace(shootout=[_winner(cells, winner, drafts, r) for r in drafts.every])
    elif ("home_score" in cells) != ("away_score" in cells):
        absent = "away_score" if "home_score" in cells else "home_score"
        raise missing_column(sheet.place(), [absent], sheet.headers)
    elif may_hold_scores and min(filter(None, dates), default="") < today:
        # Taken for a list of fixtures, such a file would lose its results without a word.
        fields = ["score", "home_score", "away_score"]
        raise missing_column(sheet.place(), fields, sheet.headers, optional="score")

    _leave_out_replaced(cells, drafts)
    drafts = only(_with_details(cells, drafts), cells.kept())
    found = names_in(drafts), cells.left_out(), cells.problems()
    return Batch(sheet._replace(cells={}), drafts, *found, only_shootouts)


def _marks_missing_values(cells: Cells) -> bool:
    """Whether a program such as R has saved our export again, with NA for what was empty."""
    winners = cells.distinct("shootout_winner") - cells.distinct("home") - cells.distinct("away")
    nameless = winners | cells.distinct("time") | cells.distinct("home_score")
    return any(text.strip() and is_blank(text) for text in nameless)


def _name_parser(cells: Cells) -> Callable[[str], str]:
    """Reads names, without the count of matches that some sources put after each: 'Chelsea (7)'."""
    texts = cells.distinct("home") | cells.distinct("away")
    counted = [found for text in texts if (found := re.fullmatch(_COUNTER, text.strip()[:300]))]
    # Squads (1) and (2) come round again; a counter goes on rising.
    rising = len(texts) >= 2 * cells.size or any(int(found[2]) >= 10 for found in counted)
    if not (rising and len(counted) >= 0.9 * len(texts)):
        return clean_name
    return lambda text: clean_name(re.sub(f"^{_COUNTER}$", r"\1", text))


def _leave_out_non_matches(cells: Cells, drafts: Drafts) -> None:
    dates, goals, bye = drafts.date, drafts.home_score, Message("bye")
    no_home, no_away = (set(cells.where(side, cells.is_blank)) for side in ("home", "away"))
    # Blank rows, notes and totals; but a dated score with no teams is a mistake.
    cells.leave_out(row for row in no_home & no_away if not (dates[row] and goals[row] is not None))
    if not cells.verbatim:
        cells.leave_out_repeated_headers("home")
        for side in ("home", "away"):
            cells.leave_out(cells.where(side, re.compile(_BYE).fullmatch), bye)
    for row in no_home ^ no_away:
        if goals[row] is None:
            cells.leave_out([row], bye if dates[row] or is_blank(cells.text("date", row)) else None)
    undated = cells.where("date", lambda text: text.lower() in _NO_DATE)
    cells.leave_out((row for row in undated if goals[row] is None), Message("undated"))


def _leave_out_replaced(cells: Cells, drafts: Drafts) -> None:
    """A postponed match may keep its row, with another for its new date."""
    if not (
        put_off := [row for row, status in enumerate(drafts.status or ()) if status == "postponed"]
    ):
        return
    days: dict[tuple[str, str], list[str]] = {}
    for day, home, away in zip(drafts.date, drafts.home, drafts.away):
        days.setdefault((home, away), []).append(day)
    for row in put_off:
        day, others = drafts.date[row], filter(None, days[drafts.home[row], drafts.away[row]])
        if day and any(0 < days_between(day, other) <= _LONGEST_DELAY for other in others):
            cells.leave_out([row])


def _winner(cells: Cells, field: str, drafts: Drafts, row: int) -> Side | None:
    try:
        return winning_side(cells.text(field, row), drafts.home[row], drafts.away[row])
    except InvalidInput as error:
        cells.refuse(row, error)
        return None


def _with_details(cells: Cells, drafts: Drafts) -> Drafts:
    def column(field: str, parser: Callable[[str], object], blank: object = None) -> Any:
        if field in cells:
            return cells.parse(field, lambda text: blank if cells.is_blank(text) else parser(text))
        return None

    def labels(field: str, otherwise: str = "") -> Any:
        if field in cells or not otherwise.strip():
            return column(field, lambda text: clean_name(text, field))
        return [None if is_blank(otherwise) else clean_name(otherwise, field)] * cells.size

    times = column("time", parse_time, NO_TIME)
    if times is None and any(len(text) > 10 for text in cells.distinct("date")):
        times = cells.parse("date", time_in_date)
    rounds, stages = labels("round"), labels("stage")
    if stages and not is_from("export", cells.sheet.headers):
        rounds = list(map(_round_in, rounds or [None] * cells.size, stages))
    # An export gives these, though nobody need have said them.
    usual = ("League", *("Knock-out", "Play-offs") * is_from("export", cells.sheet.headers))
    # A JSON file's own name, such as 'Premier League 2015/16', stands in for columns.
    title, _, season = cells.sheet.title.strip().rpartition(" ")
    title, season = (title, season) if years_of(season) else (cells.sheet.title, "")
    return drafts._replace(
        time=times,
        type=labels("type"),
        competition=labels("competition", title),
        season=labels("season", cells.sheet.tab if years_of(cells.sheet.tab) else season),
        round=rounds,
        stage_name=stages and [None if stage in usual else stage for stage in stages],
        group_name=column("group", lambda text: group_in(text) or clean_name(text, "group")),
        venue=column("venue", _venue),
        tier=column("tier", lambda text: _whole(text, 99)),
        number=column("number", lambda text: _whole(text, 9999)),
        neutral=column("neutral", parse_flag, False),
        knockout=column("knockout", parse_flag),
        unrated=column("unrated", parse_flag, False),
    )


@lru_cache(maxsize=1024)
def _round_in(name: str | None, stage: str | None) -> str | None:
    """A stage such as 'Final' says more than the round's number does."""
    if stage and is_knockout_round(stage) and not is_later_phase(stage, name):
        return name if is_knockout_round(name) else stage
    return name or stage


def _venue(text: str) -> str | None:
    """It changes no result, so no row is refused for it."""
    with suppress(InvalidInput):
        return clean_name(" ".join(text.split()), "venue")
    return None


def _whole(text: str, most: int) -> int | None:
    """Likewise: a column of that name may hold something else."""
    return int(text) if text.isdecimal() and len(text) < 5 and int(text) <= most else None
