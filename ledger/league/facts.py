"""A match as it is stored."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ledger.values.dates import NO_TIME
from ledger.values.scores import Side


class Fact(NamedTuple):
    id: int
    date: str
    time: str = NO_TIME
    home_id: int = 0
    away_id: int = 0
    home_score: int | None = None
    away_score: int | None = None
    type_id: int = 0
    season_id: int = 0
    round: str | None = None
    shootout: Side | None = None
    neutral: bool = False
    knockout: bool = False
    extra_time: bool = False
    awarded: bool = False
    unrated: bool = False
    corrected: bool = False

    @property
    def played(self) -> bool:
        return self.home_score is not None

    def updated(self, values: Mapping[str, Any]) -> "Fact":
        return self._replace(**values)

    def mirrored(self) -> "Fact":
        """The same match with the other side named first."""
        other: dict[Side | None, Side] = {"home": "away", "away": "home"}
        return self._replace(
            home_id=self.away_id,
            away_id=self.home_id,
            home_score=self.away_score,
            away_score=self.home_score,
            shootout=other.get(self.shootout),
        )
