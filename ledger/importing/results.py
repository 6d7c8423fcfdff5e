"""The many ways that a sheet gives a result: goals, extra time, shoot-outs and status."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from ledger.files.cells import Cells, is_blank
from ledger.model import Halt, InvalidInput, Message, Side
from ledger.values.names import name_key
from ledger.values.numbers import parse_flag
from ledger.values.scores import Score, parse_goals, parse_score, shootout_side
from ledger.values.statuses import halt_in, walkover_in

_UNPLAYED = r"(?i)vs?\.?|tb[acd]|p|[p?-]?\s*[-–:]\s*[p?-]?"
_NOT_BEGUN = r"(?i)scheduled|timed|not started|upcoming|fixture"
# A note is free text, so beside a score this must be the whole of it.
_AWARDED = r"(?i)(match |game )awarded\b.*|(awarded|walkover|w/o|forfeit)( to .*)?"
_NO_MATCH = r"(?i)\b(walkover|w/o|disqualified|void|cancell?ed|abandoned|not played)\b"
_EXTRA_TIME = r"(?i)\b(extra time|aet)\b"


@dataclass
class Results:
    """The columns about each row's result. Those that the sheet says nothing of stay None."""

    home_score: list[int | None]
    away_score: list[int | None]
    shootout: list[Side | None] | None = None
    extra_time: list[bool] | None = None
    awarded: list[bool] | None = None
    status: list[Halt | None] | None = None
    void_score: list[str | None] | None = None
    walkover: list[Side | None] | None = None

    def halt(self, row: int, status: Halt) -> None:
        home, away, size = self.home_score, self.away_score, len(self.home_score)
        self.status, self.void_score = (
            self.status or [None] * size,
            self.void_score or [None] * size,
        )
        if home[row] is not None and status in ("abandoned", "void"):
            self.void_score[row] = f"{home[row]}-{away[row]}"
        self.status[row], home[row], away[row] = status, None, None

    def award(self, row: int, winner: Side) -> bool:
        """By the walkover score, unless it has one. False if that gives it to the other side."""
        lead = (self.home_score[row] or 0) - (self.away_score[row] or 0)
        if not lead:
            self.walkover = self.walkover or [None] * len(self.home_score)
            self.walkover[row], self.home_score[row], self.away_score[row] = winner, 0, 0
        self.mark("awarded", row, True)
        return not lead or (lead > 0) == (winner == "home")

    def mark(
        self, field: Literal["shootout", "extra_time", "awarded"], row: int, value: object
    ) -> None:
        if value and self.home_score[row] is not None:
            if getattr(self, field) is None:
                setattr(self, field, [Score._field_defaults[field]] * len(self.home_score))
            getattr(self, field)[row] = value


def read_results(cells: Cells, home: Sequence[str], away: Sequence[str]) -> Results:
    results = _goals(cells)

    def given(field: str, parser: Callable[[str], Any]) -> list[tuple[int, Any]]:
        rows = cells.where(field, lambda text: not is_blank(text))
        values = cells.parse(field, _optional(parser)) if rows else []
        return [(row, values[row]) for row in rows if values[row] is not None]

    def pairs(kind: str) -> list[tuple[int, Score]]:
        others = dict(given(f"away_{kind}", parse_goals))
        homes = given(f"home_{kind}", parse_goals)
        return [(row, Score(goals, others[row])) for row, goals in homes if row in others]

    for row, score in given("void_score", parse_score):
        results.home_score[row], results.away_score[row] = score.home, score.away
    for row in (row for row, is_cancelled in given("cancelled", parse_flag) if is_cancelled):
        results.halt(row, "void")
    _apply_status(cells, results)
    for column in ("status", "notes"):
        for row in cells.where(column, re.compile(_AWARDED).fullmatch):
            results.mark("awarded", row, True)
        for row in cells.where(column, re.compile(_EXTRA_TIME).search):
            results.mark("extra_time", row, True)
    for row, awarded in given("awarded", parse_flag):
        results.mark("awarded", row, awarded)

    for row, extra in given("extra_time", _flag_or_score) + pairs("extra"):
        results.mark("extra_time", row, bool(extra))
        scored, conceded = results.home_score[row], results.away_score[row]
        if isinstance(extra, Score) and scored is not None and conceded is not None:
            # Most sources give the score after extra time; a lower one is the extra goals alone.
            alone = extra.home < scored or extra.away < conceded
            results.home_score[row] = extra.home + scored * alone
            results.away_score[row] = extra.away + conceded * alone

    shootouts = pairs("penalties") if "home_penalties" in cells else given("penalties", _shootout)
    named = (
        (row, cells.text("shootout_winner", row)) for row in cells.where("shootout_winner", bool)
    )
    winners = [(row, n) for row, n in named if n in (home[row], away[row]) or not is_blank(n)]
    for row, shootout in shootouts + winners:
        try:
            results.mark("shootout", row, shootout and winning_side(shootout, home[row], away[row]))
        except InvalidInput as error:
            cells.refuse(row, error)
    return results


def _apply_status(cells: Cells, results: Results) -> None:
    home, away = results.home_score, results.away_score

    def before_kick_off(row: int, field: str) -> None:
        if home[row] or away[row]:
            status = cells.text(field, row)
            cells.refuse(row, InvalidInput("score_before_kick_off", status=status))
        home[row] = away[row] = None  # some sources write 0-0 until kick-off

    for row in cells.where("status", re.compile(_NOT_BEGUN).fullmatch):
        before_kick_off(row, "status")
    for field in ("status", "notes", "score", "home_score"):
        for row in cells.where(field, halt_in):
            status = halt_in(cells.text(field, row)) or "void"
            # Beside goals, such a note tells of the day that it was first to be played on.
            if status == "postponed" and field == "notes" and (home[row] or away[row]):
                continue
            if status == "postponed":
                before_kick_off(row, field)
            results.halt(row, status)
        for row in cells.where(field, walkover_in):
            if not results.award(row, side := walkover_in(cells.text(field, row)) or "home"):
                cells.refuse(row, InvalidInput("awarded_to_loser", team=f"the {side} side"))
    for field in ("status", "notes", "score", "home_score"):
        unsure = cells.where(field, re.compile(_NO_MATCH).search)
        is_halted = results.status or [None] * cells.size
        left = (row for row in unsure if home[row] is None and not is_halted[row])
        cells.leave_out(left, Message("not_played"))


def winning_side(shootout: Score | str, home: str | None, away: str | None) -> Side:
    if isinstance(shootout, Score):
        return shootout_side(shootout.home, shootout.away)
    sides: dict[str, Side] = {"home": "home", "away": "away"}
    sides |= {name_key(home or ""): "home", name_key(away or ""): "away"}
    if side := sides.get(name_key(shootout)):
        return side
    raise InvalidInput("winner_did_not_play", winner=shootout, home=home, away=away)


def _goals(cells: Cells) -> Results:
    if "home_score" in cells:
        return _goals_in_two_columns(cells)
    if "score" not in cells:
        return Results([None] * cells.size, [None] * cells.size)
    scores = cells.parse("score", _result(parse_score))
    distinct = set(scores)

    def column(field: str) -> Any:
        blank = Score._field_defaults.get(field)
        values = {score: getattr(score, field, blank) for score in distinct}
        needed = field in ("home", "away") or any(values.values())
        return list(map(values.__getitem__, scores)) if needed else None

    return Results(column("home"), column("away"), **{f: column(f) for f in Score._field_defaults})


def _goals_in_two_columns(cells: Cells) -> Results:
    home, away = (
        cells.parse(field, _result(parse_goals)) for field in ("home_score", "away_score")
    )
    unplayed = [set(cells.where(field, _is_unplayed)) for field in ("home_score", "away_score")]
    said = cells.where("home_score", lambda text: halt_in(text) or walkover_in(text))
    for row in (unplayed[0] ^ unplayed[1]).difference(said):
        cells.refuse(row, InvalidInput("one_sided_score"))
    if "score" in cells and "status" not in cells:
        for row in unplayed[0] & unplayed[1]:
            with suppress(InvalidInput):  # beside two columns of goals, it may just say who won
                score = parse_score(cells.text("score", row))
                home[row], away[row] = score.home, score.away
    return Results(home, away)


def _is_unplayed(text: str) -> bool:
    return is_blank(text) or bool(
        re.fullmatch(_UNPLAYED, text) or halt_in(text) or walkover_in(text)
    )


def _result(parser: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda text: None if _is_unplayed(text) else parser(text)


def _optional(parser: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda text: None if is_blank(text) else parser(text)


def _flag_or_score(text: str) -> bool | Score:
    if re.match(r"\d+\D+\d", text):
        return parse_score(text)
    return text.lower() == "aet" or parse_flag(text)


def _shootout(text: str) -> Score | str | None:
    """'4-3', home side first; or the winner's name, with or without a score before it."""
    if re.fullmatch(r"\d+\W+\d+", text):
        return parse_score(text)
    with suppress(InvalidInput):
        if not parse_flag(text):
            return None
    return re.sub(r"^\d+\W+\d+\s+", "", text)
