"""Scores, with the extra time and shoot-outs that people write beside them."""

import re
from typing import NamedTuple

from ledger.model import InvalidInput, Side

MOST_GOALS = 999

_PAIR = r"(\d{1,9})\s*[-‐‑‒–—−:x]\s*(\d{1,9})"
_PENALTIES = r"(?:on\s+)?(?:penalties|pens?|pso|p|i\.?\s?e|tab|d\.?c\.?r)\b\.?"
_EXTRA_TIME = r"(?<![a-z])(?:a\.?e\.?t|et|n\.?\s?v|a\.?p|d\.?t\.?s)\b\.?"
_AGGREGATE = rf"agg(?:regate)?\b[.:]?\s*{_PAIR}|(?<=[(,;])\s*{_PAIR}\s*(?:on\s+)?agg\w*\.?"
_AWARDED = r"(?<![a-z])(?:awarded|awd|w/?o|walkover|forfeit)\b\.?"
_HALF = r"(?:½|1/2|0?[.,]5)"
DRAWN = rf"{_HALF}\s*[-–:]\s*{_HALF}"
_WITHOUT_GOALS = {"(home )?win": (1, 0), f"drawn?|½|{DRAWN}": (0, 0), "away win|loss": (0, 1)}
_SPREADSHEET_DATE = (
    r"0\d[-:/.]\d+|\d+[-:/.]0\d|\d+:\d\d:\d\d.*|\d{1,2}[-/. ]+[^\W\d]{3,4}\.?|"
    r"[^\W\d]{3,4}[-/. ]\d{1,2}"
    r"|\d+[-/.]\w+[-/.]\d+.*|\d{5}|\d\d?:(15|30|45)"
)


class Score(NamedTuple):
    home: int
    away: int
    shootout: Side | None = None
    extra_time: bool = False
    awarded: bool = False
    no_goals: bool = False  # then it says only who won


ScoreLike = str | tuple[int, int] | Score


def parse_goals(value: object) -> int:
    text = str(value).strip()
    # Spreadsheets and data frames write 2 as 2.0, 2,00 or 2.0E+00.
    written = re.fullmatch(r"\d{1,9}([.,](0{1,2}|\d+[eE]\+?0?\d))?|\d[eE]\+?0?\d", text)
    if not (written and (goals := float(text.replace(",", "."))).is_integer()):
        raise InvalidInput("not_goals", value=text)
    if goals > MOST_GOALS:
        raise InvalidInput("too_many_goals", goals=goals, limit=MOST_GOALS)
    return int(goals)


def parse_score(value: ScoreLike) -> Score:
    """2-1, 2:1, '2-1 aet', '1-1 (4-3 pens)', '(4)1–1(3)', ½-½, draw, or a pair of numbers."""
    if isinstance(value, Score):
        return value
    if isinstance(value, tuple) and len(value) == 2:
        return Score(parse_goals(value[0]), parse_goals(value[1]))
    text = str(value).strip().lower()
    for words, (home, away) in _WITHOUT_GOALS.items():
        if re.fullmatch(words, text):
            return Score(home, away, no_goals=True)
    if re.fullmatch(_SPREADSHEET_DATE, text):
        raise InvalidInput("score_mangled", value=value)
    text = re.sub(_AGGREGATE, "", text).replace(";", ",")
    later = re.match(rf"{_PAIR}\s*\(\s*(?={_PAIR}\s*{_EXTRA_TIME})", text)
    if later and int(later[3]) >= int(later[1]) and int(later[4]) >= int(later[2]):
        text = text[later.end() :]  # '2-2 (3-2 aet)'
    text, extra_time = re.subn(_EXTRA_TIME, "", text)
    text, awarded = re.subn(_AWARDED, "", text)
    text, shootout = _take_shootout(text)
    if not (found := re.fullmatch(rf"\s*{_PAIR}\s*(?:\(\s*{_PAIR}[\s,]*\))?[\s(),]*", text)):
        raise InvalidInput("not_a_score", value=str(value).strip())
    home, away = parse_goals(found[1]), parse_goals(found[2])
    # Brackets hold the half-time score, unless they hold more goals than the match did.
    if found[3] and (int(found[3]) > home or int(found[4]) > away):
        if home != away:
            raise InvalidInput("not_half_time", value=value)
        shootout = shootout_side(int(found[3]), int(found[4]))
    return Score(home, away, shootout, bool(extra_time), bool(awarded))


def shootout_side(home: int, away: int) -> Side:
    if home == away:
        raise InvalidInput("shootout_level", kicks=home)
    return "home" if home > away else "away"


def _take_shootout(text: str) -> tuple[str, Side | None]:
    if found := re.fullmatch(r"\s*\((\d\d?)\)(.*)\((\d\d?)\)\s*", text):
        return found[2], shootout_side(int(found[1]), int(found[3]))
    for pattern in (rf"{_PAIR}\s*{_PENALTIES}", rf"\b{_PENALTIES}:?\s*{_PAIR}"):
        for found in re.finditer(pattern, text):
            rest = text[: found.start()] + text[found.end() :]
            if re.search(_PAIR, rest):
                return rest, shootout_side(int(found[1]), int(found[2]))
    return text, None
