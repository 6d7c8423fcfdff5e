"""Data to standard output; notices and progress to standard error."""

import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.progress import Progress

    from ledger.model import Receipt

Text = str | Iterable[str]  # whole, or a line at a time
_AT_ONCE = 5000  # lines
SCREENFUL = 40  # rows of a list that has no natural end

_bars: "list[Progress]" = []


def say(text: Text) -> None:
    lines = iter([text] if isinstance(text, str) else text)
    while some := list(islice(lines, _AT_ONCE)):
        end_progress()
        print("\n".join(some))


def notice(text: str) -> None:
    end_progress()
    print(text, file=sys.stderr, flush=True)


def show_receipt(receipt: "Receipt", format: str = "table") -> None:
    """Beside CSV or JSON, which have standard output to themselves, it is a notice."""
    from ledger.present.terminal import matches

    (say if format == "table" else notice)(matches.receipt(receipt))


def row_limit(format: str, limit: int | None, everything: bool) -> int | None:
    """A table stops at a screenful unless told otherwise; data is complete."""
    return SCREENFUL if limit is None and format == "table" and not everything else limit


def note_if_cut(shown: int, most: int | None, limit: int | None, which: str = "latest") -> None:
    """Say so when it was `row_limit`, not the user, that ended the list."""
    if limit is None and shown == most:
        notice(f"The {which} {most}; --all shows every one.")


def show_rows(
    format: str,
    fields: Sequence[str],
    rows: Iterable[Any],
    table: Callable[[], Text],
    notes: Sequence[str] = (),
) -> None:
    """A list of records. `notes`, which the table includes, go beside data as notices."""
    if format == "table":
        say(table())
        return
    from ledger.files.export import in_chunks, write_csv, write_json

    for note in notes:
        notice(note)
    end_progress()
    convert = _plain if format == "json" else _cell
    chunks = (
        [[*map(convert, column)] if isinstance(column[0], list) else column for column in columns]
        for columns in in_chunks(rows)
    )
    (write_json if format == "json" else write_csv)(sys.stdout, fields, chunks)


def show_object(
    format: str,
    document: object,
    fields: Sequence[str],
    rows: Sequence[Any],
    table: Callable[[], Text],
) -> None:
    """One document as JSON, which CSV gives as these rows."""
    if format != "json":
        show_rows(format, fields, rows, table)
        return
    say(_as_json(_plain(document)))


def show_long_object(
    key: str, fields: Sequence[str], rows: Iterable[Any], rest: Callable[[], object]
) -> None:
    """As JSON, with the rows under the `key` written as they come, and then the `rest`."""
    sys.stdout.write(f'{{"{key}": ')
    show_rows("json", fields, rows, str)
    others = {name: item for name, item in _plain(rest()).items() if name != key}
    say(_as_json(others).replace("{", ", ", 1))


def progress(task: str, done: int, total: int | None) -> None:
    if not sys.stderr.isatty():
        return
    if not _bars:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

        label = TextColumn("{task.description}", markup=False)
        bar = Progress(
            label, BarColumn(), TaskProgressColumn(), console=Console(stderr=True), transient=True
        )
        _bars.append(bar)
        bar.add_task(task, total=total)
        bar.start()
    _bars[0].update(_bars[0].task_ids[0], description=task, completed=done, total=total)


def end_progress() -> None:
    while _bars:
        _bars.pop().stop()


def _as_json(document: object) -> str:
    import json

    return json.dumps(document, ensure_ascii=False, default=str)


def _plain(item: Any) -> Any:
    """Named tuples as objects, at any depth."""
    if isinstance(item, tuple) and hasattr(item, "_asdict"):
        item = item._asdict()
    if isinstance(item, dict):
        return {key: _plain(value) for key, value in item.items()}
    return list(map(_plain, item)) if isinstance(item, list | tuple) else item


def _cell(item: object) -> object:
    return "; ".join(map(str, item)) if isinstance(item, list) else item
