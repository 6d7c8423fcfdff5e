"""The sets of rules that ship with the package."""

from functools import cache
from typing import Any

from ledger.data import FOLDER, packaged
from ledger.rating.rules import SETTINGS, Rules

DEFAULT_PRESET = "fifa"


@cache
def presets() -> dict[str, str]:
    """Each preset's name and description."""
    names = sorted(path.stem for path in (FOLDER / "presets").glob("*.toml"))
    return {name: packaged(f"presets/{name}")["description"] for name in names}


def preset(name: str = DEFAULT_PRESET, base: Rules | None = None) -> Rules:
    """The tests check these, as doing so here would load Pydantic for every new ledger."""
    base, given = base or Rules(), packaged(f"presets/{name}")
    settings: dict[str, Any] = {
        key: None if given[key] == "none" else given[key] for key in SETTINGS if key in given
    }
    return base._replace(
        name=name, weights={**base.weights, **given.get("weights", {})}, **settings
    )
