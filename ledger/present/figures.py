"""How numbers are written, in the terminal and on the site."""

from collections.abc import Sequence

from ledger.model import Match, Outcome

_BARS = "▁▂▃▄▅▆▇█"


def points(rating: float | None) -> str:
    return "" if rating is None else f"{rating:.2f}"


def signed(change: float | None) -> str:
    return "" if change is None else f"{change:+.2f}" if abs(change) >= 0.005 else "0.00"


def difference(goals: int | None) -> str:
    return "" if goals is None else f"{goals:+}" if goals else "0"


def movement(places: int | None) -> str:
    return f"{'▲' if places > 0 else '▼'}{abs(places)}" if places else ""


def percent(chance: float) -> str:
    """Never 0% or 100% for what is merely near it."""
    if 0 < chance < 0.0005 or 0.9995 <= chance < 1 - 1e-9:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{chance:.1%}"


def home_change(match: Match) -> float | None:
    before, after = match.home_rating_before, match.home_rating_after
    return None if before is None or after is None else after - before


def away_change(match: Match) -> float | None:
    before, after = match.away_rating_before, match.away_rating_after
    return None if before is None or after is None else after - before


def remarks(match: Match) -> str:
    """What the score alone does not say."""
    found = flag_remarks(match)
    if not match.has_result and match.status != "scheduled":
        found.append(f"{match.status} ({match.void_score})" if match.void_score else match.status)
    if match.shootout_winner:
        found.append(f"{match.shootout_winner} won on pens")
    if match.has_result and match.expected is None:
        found.append("unrated")
    return ", ".join(found)


def flag_remarks(match: Match | Outcome) -> list[str]:
    return ["aet"] * match.extra_time + ["awarded"] * match.awarded


def result_for(match: Match, team: str) -> str:
    """W, D or L, with a shoot-out's winner as the winner; nothing without a result."""
    if not match.has_result:
        return "L" * (match.status == "double-forfeit")
    lead = match.lead
    winner = (match.home if lead > 0 else match.away) if lead else match.shootout_winner
    return "D" if winner is None else "W" if winner == team else "L"


def whole_percent(chance: float) -> str:
    if 0 < chance < 0.005 or 0.995 <= chance < 1 - 1e-9:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}" if chance else "–"


def ordinal(place: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(place % 10 * (place // 10 % 10 != 1), "th")
    return f"{place}{ending}"


def sparkline(values: Sequence[float], width: int = 60) -> str:
    if len(values) > width:
        values = [values[round(i * (len(values) - 1) / (width - 1))] for i in range(width)]
    low, span = min(values), (max(values) - min(values)) or 1
    return "".join(_BARS[round((value - low) / span * (len(_BARS) - 1))] for value in values)
