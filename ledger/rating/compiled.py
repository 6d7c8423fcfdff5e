"""Run plain Python loops through numba, for work that repays its start-up.

The loops are written once, over plain sequences. They take lists when interpreted and
arrays when compiled.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
Columns = TypeVar("Columns", bound=tuple[Any, ...])

_unregistered: list[Callable[..., Any]] = []


def compilable(function: Function) -> Function:
    """Mark a function that compiled loops call. It stays ordinary Python."""
    _unregistered.append(function)
    return function


def compiled(function: Function) -> Function:
    return cast(Function, _compile(function))


@cache
def _compile(function: Callable[..., Any]) -> object:
    import numba
    from numba.extending import register_jitable

    while _unregistered:
        register_jitable(_unregistered.pop())
    return numba.njit(cache=True, nogil=True, error_model="numpy")(function)


def as_array(values: Any, kind: type | None = None) -> Any:
    import numpy as np

    return np.asarray(values, kind)


def as_arrays(columns: Columns) -> Columns:
    """The same named tuple, with an array for each of its lists."""
    return type(columns)(*map(as_array, columns))
