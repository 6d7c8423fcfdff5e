"""Run plain Python loops through numba, for work that repays its start-up.

The loops are written once, over plain sequences. They take lists when interpreted and
arrays when compiled.
"""

import os
import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar, cast

from ledger.model import StorageError

Function = TypeVar("Function", bound=Callable[..., Any])
Bundle = TypeVar("Bundle", bound=tuple[Any, ...])
Item = TypeVar("Item")
Done = TypeVar("Done")

WORTH_COMPILING = 300_000  # matches; fewer are replayed in the time that numba takes to load

_PURE = ("rating", "competition", "forecast")  # all compiled code is in these
_unregistered: dict[Callable[..., Any], dict[str, object]] = {}  # with numba's options for each
_compiling = Lock()


def compilable(function: Function) -> Function:
    """Mark a function that compiled loops call. It stays ordinary Python."""
    _unregistered[function] = {"inline": "never"}
    return function


def inlined(function: Function) -> Function:
    """The same for one that is handed arrays at every match, and makes none. Calling it, and
    counting references to them, would double the loop's time."""
    _unregistered[function] = {"forceinline": True, "_nrt": False}
    return function


def compiled(function: Function) -> Function:
    def run(*arguments: object) -> object:
        try:
            return _compile(function, keep=True)(*arguments)
        except OSError:  # the loops touch no file, so it was numba's cache: full, or unreadable
            return _compile(function, keep=False)(*arguments)

    return cast(Function, run)


def _compile(function: Callable[..., Any], keep: bool) -> Any:
    with _compiling:
        return _dispatcher(function, keep)


@cache
def _dispatcher(function: Callable[..., Any], keep: bool) -> Any:
    try:
        import numba
        from numba.extending import register_jitable
    except (ImportError, OSError) as error:
        raise StorageError("no_compiler", cause=error.__context__ or error) from error

    while _unregistered:
        called, options = _unregistered.popitem()
        register_jitable(**options)(called)
    # numba's cache notices a change to a loop's own file, but not to the functions that it
    # calls. It files the code by name, so the name is made to depend on them all.
    sources = sorted(
        each for layer in _PURE for each in Path(__file__).parents[1].glob(f"{layer}/*.py")
    )
    function.__qualname__ += f"_{zlib.crc32(b''.join(map(Path.read_bytes, sources))):x}"
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    if keep:
        with suppress(RuntimeError):  # no folder can be written to, so each process compiles
            dispatcher.enable_caching()
    return dispatcher


def in_parallel(
    work: Callable[[Item], Done], items: Iterable[Item], threads: int | None = None
) -> Iterator[Done]:
    """The results in order. Compiled loops let go of the interpreter, so all cores work."""
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads or os.cpu_count())
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)


def as_array(values: Any, kind: Any = None) -> Any:
    import numpy as np

    if isinstance(values, array):
        return np.asarray(values, float if values.typecode == "d" else int)
    return np.asarray(values, kind)


def whole_numbers(values: Sequence[int]) -> Any:
    """The same as `as_array`, in a third of the time."""
    return as_array(array("q", values))


def as_arrays(columns: Bundle) -> Bundle:
    """The same named tuple, with an array for each of its lists."""
    return type(columns)(*map(as_array, columns))


def as_lists(columns: Bundle) -> Bundle:
    """The other way. Lists stay as they are."""
    return type(columns)(*(each if isinstance(each, list) else each.tolist() for each in columns))
