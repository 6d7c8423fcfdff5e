"""Season labels: writing them, and telling which one a user means."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ledger.values.names import name_key
from ledger.values.numbers import without_decimals


@lru_cache(maxsize=4096)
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


def _meaning_of(label: str) -> tuple[int, int] | str:
    return years_of(label := without_decimals(label)) or name_key(label)


class Labels:
    """Some seasons' labels, to be found by any spelling."""

    def __init__(self, labels: Iterable[str] = ()) -> None:
        self._by_meaning: dict[tuple[int, int] | str, str] = {}
        self._by_first_year: dict[int, str] = {}
        self._as_written: set[str] = set()
        for label in labels:
            self.add(label)

    def add(self, label: str) -> None:
        self._as_written.add(label)
        self._by_meaning.setdefault(_meaning_of(label), label)
        if years := years_of(label):
            self._by_first_year.setdefault(years[0], label)

    def same(self, label: str) -> str | None:
        """'2016' and '2016/2017' are not the same."""
        if label in self._as_written:
            return label
        return self._by_meaning.get(_meaning_of(label))

    def meant(self, text: str) -> str | None:
        """The same label if there is one, else the first that starts in the same year."""
        years = years_of(text)
        return self.same(text) or (self._by_first_year.get(years[0]) if years else None)


def label_after(label: str) -> str | None:
    """2024-25 after 2023-24, and 'Spring 2025' after 'Spring 2024'."""
    if years := years_of(label):
        return label_for(years[0] + 1, years[0] != years[1])
    after = re.sub(r"\d+", lambda found: f"{int(found[0]) + 1:0{len(found[0])}}", label)
    return None if after == label else after
