"""`import` and `export`."""

from typing import Annotated

from typer import Argument, Option

from ledger.cli import options as o
from ledger.cli.output import say, show_receipt
from ledger.cli.usage import Misuse
from ledger.model import OnConflict
from ledger.present.words import count


def import_files(
    files: Annotated[
        list[str],
        Argument(metavar="FILE", help="CSV, xlsx, xls, ods or JSON; - is standard input."),
    ],
    dry_run: Annotated[
        bool, Option("--dry-run", help="Show the columns and the plan; store nothing.")
    ] = False,
    column: o.ColumnMap = None,
    ignore: Annotated[
        list[str] | None, Option(metavar="HEADER", help="A column not to read. Repeat as needed.")
    ] = None,
    status: Annotated[
        list[str] | None,
        Option(metavar="WORD=STATUS", help="What a status or a note means, such as Fini=played."),
    ] = None,
    competition: o.Competition = None,
    season: o.Season = None,
    type: o.Type = None,
    day_first: Annotated[
        bool | None, Option("--day-first/--month-first", help="How to read 01/02/2024.")
    ] = None,
    skip_bad: Annotated[
        bool, Option("--skip-bad", help="Import the rest when some rows are bad.")
    ] = False,
    on_conflict: Annotated[
        OnConflict, Option(help="When a row disagrees with the ledger.")
    ] = "stop",
    calendar: Annotated[
        str | None, Option(metavar="FILE", help="More tournaments and match windows, as TOML.")
    ] = None,
    encoding: o.Encoding = None,
    db: o.Db = None,
) -> None:
    """Import results and fixtures, all or nothing. Importing again adds only what is new.

    Example: ledger import results.csv --dry-run
    """
    options = o.passed_on(locals(), "files", "column", "ignore", "status")
    options |= {"columns": o.column_map(column), "ignore": ignore or ()}
    if wrong := [pair for pair in status or () if "=" not in pair]:
        raise Misuse(f"--status {wrong[0]!r} needs a word and its meaning, as in Fini=played.")
    statuses = {
        word: meaning for word, _, meaning in (each.rpartition("=") for each in status or ())
    }
    show_receipt(o.open_ledger(db).import_files(files, statuses=statuses, **options))


def export(
    file: Annotated[str, Argument(help="Ending in .csv, .xlsx or .json, or .ics for a calendar.")],
    team: o.TeamFilter = None,
    competition: o.Competition = None,
    season: o.Season = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace the file, unless it is a ledger.")
    ] = False,
    db: o.Db = None,
) -> None:
    """Write every match, or those chosen, with its ratings before and after.

    Example: ledger export matches.xlsx
    """
    written = o.open_ledger(db).export(file, **o.passed_on(locals(), "file"))
    say(f"Exported {count(written, 'match')} to {file}.")
