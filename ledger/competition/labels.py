"""Season labels: writing them, and telling which one a user means."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ledger.values.names import name_key


def years_of(label: str) -> tuple[int, int] | None:
    """The years in which a season starts and ends: (2023, 2024) for '2023/24'."""
    if not (
        found := re.fullmatch(r"(\d{4}|\d\d(?=\D))(?:\s*[-–/_]\s*(\d\d|\d{4}))?", label.strip())
    ):
        return None
    start = int(found[1]) + (0 if len(found[1]) == 4 else 2000 if int(found[1]) < 70 else 1900)
    if not found[2]:
        return start, start
    return (start, start + 1) if int(found[2]) in (start + 1, (start + 1) % 100) else None


def label_for(start_year: int, crosses_new_year: bool) -> str:
    return f"{start_year}-{(start_year + 1) % 100:02}" if crosses_new_year else str(start_year)


def same_label(label: str, labels: Sequence[str]) -> str | None:
    """The label that is this one in any spelling. '2016' and '2016/2017' are not the same."""
    if label in labels:
        return label
    identities = list(map(_identity, labels))
    return labels[identities.index(wanted)] if (wanted := _identity(label)) in identities else None


@lru_cache(maxsize=1024)
def _identity(label: str) -> object:
    return years_of(label) or name_key(label)


def meant_label(text: str, labels: Sequence[str]) -> str | None:
    """The same label if there is one, else the first that starts in the same year."""
    if (same := same_label(text, labels)) or not (years := years_of(text)):
        return same
    return next((other for other in labels if (years_of(other) or (0,))[0] == years[0]), None)


def label_after(label: str) -> str | None:
    """2024-25 after 2023-24, and 'Spring 2025' after 'Spring 2024'."""
    if years := years_of(label):
        return label_for(years[0] + 1, years[0] != years[1])
    after = re.sub(r"\d+", lambda found: f"{int(found[0]) + 1:0{len(found[0])}}", label)
    return None if after == label else after
