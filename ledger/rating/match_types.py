"""The built-in match types, and what their names imply."""

import re
import unicodedata

from ledger.values.names import clean_name

# FIFA's importance coefficients. Those of `league` and `cup` are our own choice.
FIFA_WEIGHTS = {
    "friendly-outside-window": 5.0,
    "friendly": 10.0,
    "nations-league-group": 15.0,
    "nations-league-finals": 25.0,
    "qualifier": 25.0,
    "confederation-early": 35.0,
    "confederation-late": 40.0,
    "world-cup-early": 50.0,
    "world-cup-late": 60.0,
    "minor-tournament-outside-window": 5.0,
    "minor-tournament": 10.0,
    "league": 25.0,
    "cup": 25.0,
}


def type_name(text: str) -> str:
    """'World Cup late' is `world-cup-late`."""
    name = unicodedata.normalize("NFKC", clean_name(text, "A match type")).lower()
    return re.sub(r"[\s_.-]+", "-", name.strip("."))


def implies_knockout(match_type: str) -> bool:
    return match_type in ("confederation-late", "world-cup-late")


def is_friendly(match_type: str) -> bool:
    return match_type.startswith("friendly")


def is_league(match_type: str) -> bool:
    """Whether such matches make up a club's league season, as those of users' own types do."""
    return match_type == "league" or not (match_type in FIFA_WEIGHTS or is_friendly(match_type))
