"""A plain function for each use case. A read is handed a `Book`, and a write a `Write`."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "brackets",
    "charts",
    "corrections",
    "forecasts",
    "given_ratings",
    "histories",
    "league",
    "links",
    "match_lists",
    "matches",
    "next_season",
    "predictions",
    "ratings",
    "removals",
    "replays",
    "results",
    "rules",
    "safekeeping",
    "sanctions",
    "scenarios",
    "scheduling",
    "seasons",
    "simulation",
    "tables",
    "teams",
    "withdrawals",
]

if TYPE_CHECKING:
    from ledger.services import (
        brackets,
        charts,
        corrections,
        forecasts,
        given_ratings,
        histories,
        league,
        links,
        match_lists,
        matches,
        next_season,
        predictions,
        ratings,
        removals,
        replays,
        results,
        rules,
        safekeeping,
        sanctions,
        scenarios,
        scheduling,
        seasons,
        simulation,
        tables,
        teams,
        withdrawals,
    )
else:

    def __getattr__(name: str) -> object:
        """Each is loaded when it is first named."""
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
