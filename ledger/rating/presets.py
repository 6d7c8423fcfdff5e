"""The sets of rules that ship with the package."""

from functools import cache
from typing import Any

from ledger.data import FOLDER, packaged
from ledger.rating.rules import SETTINGS, Rules

DEFAULT_PRESET = "fifa"
ABOUT_A_PRESET = ("description", "publisher", "waits_for_tournaments")  # its keys that set nothing


@cache
def _names() -> list[str]:
    return sorted(path.stem for path in (FOLDER / "presets").glob("*.toml"))


def presets() -> dict[str, str]:
    """Each preset's name and description."""
    return {name: packaged(f"presets/{name}")["description"] for name in _names()}


def publisher_of(rules: Rules) -> str | None:
    """Who publishes a ranking by exactly these rules."""
    return _said_of(rules.name).get("publisher")


def waits_for_tournaments(rules: Rules) -> bool:
    """Whether the releases of their preset leave out a final tournament until it is over."""
    return bool(_said_of(rules.name.split(" (")[0]).get("waits_for_tournaments"))


def _said_of(name: str) -> dict[str, Any]:
    return packaged(f"presets/{name}") if name in _names() else {}


def preset(name: str = DEFAULT_PRESET, base: Rules | None = None) -> Rules:
    """The tests check these, as doing so here would load Pydantic for every new ledger."""
    base, given = base or Rules(), packaged(f"presets/{name}")
    settings: dict[str, Any] = {
        key: None if given[key] == "none" else given[key] for key in SETTINGS if key in given
    }
    return base._replace(
        name=name, weights={**base.weights, **given.get("weights", {})}, **settings
    )
