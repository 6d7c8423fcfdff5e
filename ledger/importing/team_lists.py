"""A list of teams, with ratings and groups where it has them."""

import re
import unicodedata
from collections.abc import Mapping

from ledger.files.cells import Cells, is_blank
from ledger.files.columns import missing_column
from ledger.files.sheets import read_sheets
from ledger.files.source import PathLike, read_text
from ledger.importing.layouts import FootballLayout
from ledger.importing.team_names import sound_name
from ledger.model import InvalidInput, LedgerError, Listed, Mappings
from ledger.values.dates import parse_date
from ledger.values.names import clean_name, name_key
from ledger.values.numbers import parse_rating


def read_team_list(
    source: PathLike, day: str | None, named: Mapping[str, str] | None, encoding: str | None
) -> list[Listed]:
    """Each team once. From a file of many releases, `day` picks one."""
    teams: dict[str, Listed] = {}
    problems: list[LedgerError] = []
    for sheet in read_sheets(
        source, layout := FootballLayout("teams", Mappings(named or {})), encoding
    ):
        entries = _entries(cells := Cells(sheet), day, layout.given.columns.get("rating") != "")
        problems += cells.problems().values()
        for row in cells.kept():
            first = teams.setdefault(name_key((entry := entries[row]).team), entry)
            if entry._replace(team=first.team) != first:
                place = sheet.place(sheet.lines[row])
                cause = InvalidInput("listed_twice", team=first.team)
                problems.append(InvalidInput("bad_row", place=place, causes=[cause]))
    if problems:
        raise InvalidInput("bad_team_rows", number=len(problems), rows=problems)
    if not teams:
        raise InvalidInput("no_teams_listed", file=source, day=day)
    return list(teams.values())


def _entries(cells: Cells, day: str | None, needs_ratings: bool) -> list[Listed]:
    if needs_ratings and "rating" not in cells and cells.sheet.has_unread_numbers:
        raise missing_column(cells.sheet.place(), ["rating"], cells.sheet.headers)
    cells.leave_out_repeated_headers("team")
    cells.leave_out(
        row for row in cells.where("team", is_blank) if is_blank(cells.text("rating", row))
    )
    cells.leave_out(cells.where("team", re.compile(r"(?i)(grand )?totals?:?").fullmatch))
    if day and len(cells.distinct("date")) > 1 and len(cells.distinct("team")) < cells.size:
        days = cells.parse("date", parse_date)
        cells.leave_out(row for row, other in enumerate(days) if other not in (day, None))
    teams = cells.parse("team", sound_name)
    ratings, groups, grounds = (
        cells.parse(field, parser) if field in cells else [None] * cells.size
        for field, parser in (("rating", _rating), ("group", _name), ("ground", _name))
    )
    return list(map(Listed, teams, ratings, groups, grounds))


def _name(text: str) -> str | None:
    return None if is_blank(text) else clean_name(text, "group")


def _rating(text: str) -> float | None:
    """1877.27, 1877,27, 1,877.27 or 1.877,27. As a rating, 1,500 and 1.500 can only be 1500."""
    digits = re.sub(r"[\s'’]", "", unicodedata.normalize("NFKC", text))
    if re.fullmatch(r"[1-9][.,]\d{3}", digits):
        digits = digits[0] + digits[2:]
    elif digits.rfind(",") > digits.rfind("."):
        digits = digits.replace(".", "").replace(",", ".")
    return parse_rating(digits.replace(",", "")) if digits else None


def read_entrants(source: PathLike) -> list[Listed]:
    """A season's teams, in seeding order. A bare list of names needs no header."""
    try:
        return read_team_list(source, None, {"rating": ""}, None)
    except InvalidInput as error:
        text = read_text(source) if error.code == "no_such_column" else ","
        if re.search(r"[,;\t|]", text):
            raise
    return [Listed(clean_name(line), None, None) for line in text.splitlines() if line.strip()]
