"""Numbers and yes-or-no values."""

import math
import re

from ledger.model import InvalidInput, Points

LARGEST_RATING = 1e12

_FLAGS = {
    **dict.fromkeys(["true", "t", "yes", "y", "1", "x", "on", "ja", "j", "wahr", "oui"], True),
    **dict.fromkeys(["vrai", "si", "sí", "sì", "sim", "verdadero", "vero", "verdadeiro"], True),
    **dict.fromkeys(["false", "f", "no", "n", "0", "off", "nein", "falsch", "non"], False),
    **dict.fromkeys(["faux", "não", "nao", "falso", ""], False),
}


def number_text(value: object) -> str:
    return str(value).strip().replace("−", "-")


def parse_number(
    value: object, field: str, low: float = -math.inf, high: float = math.inf
) -> float:
    """A finite number from `low` to `high`."""
    try:
        number = float(text := number_text(value))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InvalidInput("not_a_number", field=field, value=text)
    if number < low:
        raise InvalidInput("too_low", field=field, value=text, limit=low)
    if number > high:
        raise InvalidInput("too_high", field=field, value=text, limit=high)
    return number


def parse_whole(value: object, field: str, low: float = 0, high: float = 1e15) -> int:
    if not (number := parse_number(value, field, low, high)).is_integer():
        raise InvalidInput("not_whole", field=field, value=value)
    return int(number)


def parse_points(value: object, field: str, low: float, high: float) -> Points:
    """Table points, whole or in halves."""
    if not (2 * (number := parse_number(value, field, low, high))).is_integer():
        raise InvalidInput("not_in_halves", field=field, value=value)
    return plainly(number)


def plainly(points: float) -> Points:
    """3 rather than 3.0."""
    return int(points) if points == int(points) else points


def parse_limit(value: int | None, field: str = "limit") -> int | None:
    return None if value is None else parse_whole(value, field, 1)


def parse_rating(value: object) -> float:
    return parse_number(value, "rating", -LARGEST_RATING, LARGEST_RATING)


def parse_flag(value: object) -> bool:
    if (flag := _FLAGS.get(str(value).strip().casefold())) is None:
        raise InvalidInput("not_a_flag", value=value)
    return flag


def without_decimals(text: str) -> str:
    """Spreadsheets and data frames write round 7 as 7.0, or 7.00E+00."""
    if not re.fullmatch(r"\d{1,4}[.,]0+|\d([.,]\d+)?[eE]\+0?[0-3]", text.strip()):
        return text
    number = float(text.replace(",", "."))
    return str(int(number)) if number.is_integer() else text
