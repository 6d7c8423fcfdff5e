"""The words for a match that was not played out, wherever people write them."""

import re

from ledger.model import Halt, Side

_HALTS: dict[Halt, str] = {
    "postponed": r"p ?- ?p|ppd|postponed|verlegt",
    "abandoned": r"a ?- ?a|abd|abandoned|abgebrochen",
    "void": r"[cv] ?- ?[cv]|canc|cancell?ed|void|annulled|abgesagt",
    "double-forfeit": r"l ?- ?l|forfeited by both|(double|both)[ -](forfeit(ed)?|walkover)",
}
_WALKOVERS: dict[Side, str] = {
    "home": r"h ?-? ?w|home (walkover|w/o)",
    "away": r"a ?-? ?w|away (walkover|w/o)",
}
# A note may go on to say when or why. 'Postponed from March' speaks of another match day.
_WHEN_OR_WHY = r"|\s*[-–:,(].*|\s+(\d|after|at|due|because).*"


def halt_in(text: str) -> Halt | None:
    for halt, words in _HALTS.items():
        more = "" if halt == "postponed" else _WHEN_OR_WHY
        if re.fullmatch(rf"(?i)(match |game )?({words})(\.?{more})", text.strip()):
            return halt
    return None


def walkover_in(text: str) -> Side | None:
    """The side that wins it."""
    fits = (side for side, words in _WALKOVERS.items() if re.fullmatch(words, text.strip().lower()))
    return next(fits, None)
