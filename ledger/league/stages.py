"""What the name of a round or a competition says about its matches."""

import re
from functools import lru_cache
from typing import Literal

from ledger.rating.match_types import implies_knockout
from ledger.values.names import name_key

Stage = Literal["group", "play-off", "early", "quarter-final", "final-four"]

# Tried in order, against the round's name key.
_STAGES: tuple[tuple[Stage, str], ...] = (
    (
        "group",
        r"^(group|grupp?[oe]|matchday|regularseason|leaguephase|league[a-d]|finalround|finalstage$)",
    ),
    ("play-off", r"playoff|playout|barrage|eliminationfinal|decider"),
    (
        "early",
        r"roundof(16|32|64)|last(16|32)|^r(16|32)$|achtelfinal|octavos|oitavas|ottavi|huitieme|1/(8|16)",
    ),
    ("quarter-final", r"quarter|^qf$|viertelfinal|cuartos|quartas|quartid|quartsd|1/4"),
    (
        "final-four",
        r"semi|^sf$|halbfinal|demifinal|(third|3rd)place|^(grand|the)?finale?s?$|^endspiel",
    ),
)
_CUP = (
    r"(?i)\b(cup|copa|coupe|coppa|ta[cç]a|trophy|shield|beker)\b|pokal\b|^(champions|europa) league"
)
_FRIENDLY = (
    r"(?i)\b(friendly|friendlies|freundschaft\w*|testspiel\w*|amistosos?|amical|amichevol[ei])\b"
)


@lru_cache(maxsize=1024)
def stage_of(round_name: str | None) -> Stage | None:
    key = name_key(round_name or "")
    return next((stage for stage, pattern in _STAGES if re.search(pattern, key)), None)


def is_knockout_round(round_name: str | None) -> bool:
    return stage_of(round_name) not in (None, "group")


def is_knockout(match_type: str, round_name: str | None = None) -> bool:
    """Whether a match is a knock-out when nobody says. A Nations League has only its final four."""
    if match_type.startswith("nations-league"):
        return stage_of(round_name) == "final-four"
    return implies_knockout(match_type) or is_knockout_round(round_name)


def round_number(round_name: str | None) -> int | None:
    """7 for '7' or 'Matchday 7'."""
    found = re.fullmatch(r"\D*(\d{1,4})\D*", round_name or "")
    return int(found[1]) if found and not is_knockout_round(round_name) else None


def club_type(competition: str) -> str | None:
    """The type that a club competition's name implies, if any."""
    return (
        "friendly"
        if re.search(_FRIENDLY, competition)
        else "cup"
        if re.search(_CUP, competition)
        else None
    )
