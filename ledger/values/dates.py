"""Dates and kick-off times. Inside the package both are ISO text, which sorts as time does."""

import re
from collections.abc import Iterable
from datetime import date, time, timedelta
from functools import cache
from itertools import filterfalse

from ledger.data import packaged
from ledger.model import NO_TIME, InvalidInput
from ledger.values.names import clears, name_key

DateLike = date | str

YEAR = 365.25  # days
BEGINNING = "0001-01-01"
END = "9999-12-30"
YEARS = range(1600, 2200)

_SPREADSHEET_EPOCH = date(1899, 12, 30)
_NAMED_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
A_LEAP_YEAR = 2000
_BRACKETS = r"\(.*?\)"
_TRAILING_TIME = r"(?i)(?:(?<=\d)T|[\s,]+(?:at |- )?)(\d{1,2}(?::\d\d|h\d*\b|\s?[ap]m\b).*)$"
_CLOCK = (
    r"(\d{1,2})(?:[:.h](\d\d)(?::\d\d(?:\.\d+)?)?)?\s*(am|pm|h|hrs?|uhr)?"
    r"\s*(?:z|(?:utc|gmt)?[+-]\d[\d:]*|utc|gmt|bst|ces?t)?"
)


def today() -> str:
    return date.today().isoformat()


def shift(day: str, days: int) -> str:
    ordinal = date.fromisoformat(day).toordinal() + days
    return date.fromordinal(min(max(ordinal, 1), date.max.toordinal())).isoformat()


def day_number(day: str) -> int:
    return date.fromisoformat(day).toordinal()


def days_between(earlier: str, later: str) -> int:
    return (date.fromisoformat(later) - date.fromisoformat(earlier)).days


def parse_date(value: DateLike, day_first: bool | None = None) -> str:
    """One date in any usual spelling. Unless told the order, 01/02/2024 is refused."""
    if _is_iso(text := str(value).strip()):
        return text
    if text.lower() in _NAMED_DAYS:
        return shift(today(), _NAMED_DAYS[text.lower()])
    if not text:
        raise InvalidInput("date_blank")
    by_day, by_month = _readings(text)
    if day_first is None and by_day and by_month and by_day != by_month:
        raise InvalidInput("date_ambiguous", value=text, by_day=by_day, by_month=by_month)
    day = (by_day or by_month) if day_first is None else by_day if day_first else by_month
    if day and int(day[:4]) not in YEARS:
        raise InvalidInput("year_out_of_range", value=text, first=YEARS[0], last=YEARS[-1])
    if day:
        return day
    if by_day or by_month:
        raise InvalidInput("date_in_other_order", value=text, order="day" if day_first else "month")
    raise InvalidInput("year_missing" if lacks_year(text) else "not_a_date", value=text)


def looks_like_a_date(text: str) -> bool:
    return any(_readings(text[:100]))


def names_a_month(text: str) -> bool:
    """Whether it is just a month, or a month and its year."""
    found = re.fullmatch(r"([^\W\d_]+)(\s+\d{4})?", text)
    return bool(found and _month_of(name_key(found[1])))


def lacks_year(text: str) -> bool:
    return not looks_like_a_date(text) and looks_like_a_date(with_year(text[:90], A_LEAP_YEAR))


def with_year(text: str, year: int) -> str:
    """'Jun 10 2024' for 'Jun 10'. A time after the date stays after it."""
    time = re.search(_TRAILING_TIME, text)
    end = time.start() if time else len(text)
    return f"{text[:end]} {year}{text[end:]}"


def parse_day_or_end(value: DateLike | None) -> str:
    return END if value is None else parse_date(value)


def parse_past(value: DateLike, today: str, what: str) -> str:
    if (day := parse_date(value)) > today:
        raise InvalidInput("date_in_future", field="on", what=what, day=day)
    return day


def parse_period(start: DateLike | None, end: DateLike | None) -> tuple[str, str]:
    """The first and last day of a period that may be open at either end."""
    first = BEGINNING if start is None else parse_date(start)
    if first > (last := parse_day_or_end(end)):
        raise InvalidInput("period_backwards", first=first, last=last)
    return first, last


def parse_days(value: int | str) -> int:
    """A length of time in days, from 90, '90d', '6w', '18 months' or '4y'."""
    if not (found := re.fullmatch(r"(\d{1,6})\s*(?:([dwmy])[a-z]*)?", str(value).strip().lower())):
        raise InvalidInput("not_a_duration", value=value)
    return round(int(found[1]) * {"d": 1, "w": 7, "m": YEAR / 12, "y": YEAR}[found[2] or "d"])


def parse_weekday(text: str) -> int:
    """0 for Monday, or Mon."""
    word = str(text).strip().lower().removesuffix("s")
    if fitting := [i for i, day in enumerate(_WEEKDAYS) if len(word) > 1 and day.startswith(word)]:
        return fitting[0]
    raise InvalidInput("not_a_choice", field="weekday", value=text, candidates=_WEEKDAYS)


def decide_day_first(texts: Iterable[str], usual: bool | None = None) -> bool:
    """Whether one file's dates put the day first, judged from them all, else by its layout."""
    lead, decided, doubtful = 0, False, []
    for text in filterfalse(_is_iso, texts):
        by_day, by_month = _readings(with_year(text, A_LEAP_YEAR) if lacks_year(text) else text)
        if bool(by_day) != bool(by_month):
            lead, decided = lead + (1 if by_day else -1), True
        elif by_day != by_month:
            doubtful.append((text, by_day, by_month))
    if decided or not doubtful:
        return lead >= 0
    if usual is not None:
        return usual
    text, by_day, by_month = min(doubtful)
    raise InvalidInput(
        "dates_ambiguous", field="day_first", value=text, by_day=by_day, by_month=by_month
    )


def parse_time(value: time | str) -> str:
    """A kick-off time as HH:MM; `NO_TIME` for a blank or undecided one."""
    text = re.sub(_BRACKETS, "", str(value)).lower().replace(".m.", "m").strip()
    if clears(text) or text in ("tbc", "tbd", "tba"):
        return NO_TIME
    if found := re.fullmatch(_CLOCK, text):
        hour, minute, unit = int(found[1]), int(found[2] or 0), found[3]
        if unit in ("am", "pm") and 1 <= hour <= 12:
            hour = hour % 12 + (12 if unit == "pm" else 0)
        if (found[2] or unit) and hour < 24 and minute < 60:
            return f"{hour:02}:{minute:02}"
    raise InvalidInput("not_a_time", value=value)


def time_in_date(value: DateLike) -> str:
    """The time beside a date in one cell. Midnight is how programs write 'no time'."""
    found = re.search(_TRAILING_TIME, str(value))
    kick_off = parse_time(found[1]) if found else NO_TIME
    return NO_TIME if kick_off == "00:00" else kick_off


def _is_iso(text: str) -> bool:
    try:
        return (
            len(text) == 10 and text[4] == text[7] == "-" and date.fromisoformat(text).year in YEARS
        )
    except ValueError:
        return False


def _readings(text: str) -> tuple[str | None, str | None]:
    """The date read day first and month first: the same where the spelling leaves no doubt."""
    text = re.sub(_TRAILING_TIME, "", re.sub(_BRACKETS, " ", text)).strip()
    numbers = re.findall(r"\d{1,9}", text)
    words = [_month_of(name_key(word)) for word in re.findall(r"[^\W\d_]+", text)]
    months = [str(month) for month in words if month]
    day = None
    if None in words:
        pass
    elif len(numbers) == 3 and len(numbers[0]) == 4:
        day = _make(*numbers)
    elif len(numbers) == 3:
        first, second, year = numbers
        day = _make(year, second, first)
        if not re.search(r"\d\.\s*\d", text):
            return day, _make(year, first, second)
    elif len(numbers) == 2 and months:
        year, day_of_month = numbers if len(numbers[0]) == 4 else numbers[::-1]
        day = _make(year, months[-1], day_of_month)
    elif re.fullmatch(r"\d{8}", text):
        day = _make(text[:4], text[4:6], text[6:])
    elif re.fullmatch(r"\d{5}(\.\d+)?", text):
        day = (_SPREADSHEET_EPOCH + timedelta(int(text[:5]))).isoformat()
    return day, day


def _make(year: str, month: str, day: str) -> str | None:
    number = int(year)
    if len(year) == 2:
        # Fixtures reach a year or two ahead; anything later is last century's.
        number += 2000 if 2000 + number <= date.today().year + 2 else 1900
    try:
        return date(number, int(month), int(day)).isoformat() if number >= 1000 else None
    except ValueError:
        return None


@cache
def _month_of(word: str) -> int | None:
    """A month's number, 0 for another word that belongs in a date, else None."""
    calendar = packaged("date-words")
    months = {
        number
        for language in calendar["months"]
        for number, month in enumerate(language.split(), 1)
        if len(word) >= 3 and month.startswith(word)
    }
    if len(months) == 1:
        return months.pop()
    others = " ".join(calendar["others"]).split()
    return 0 if any(other.startswith(word) for other in others) else None
