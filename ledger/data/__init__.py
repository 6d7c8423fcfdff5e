"""The tables of facts that ship with the package."""

from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@cache
def packaged(name: str) -> dict[str, Any]:
    """The contents of one of this folder's TOML files. Shared, so not to be changed."""
    import tomllib

    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
