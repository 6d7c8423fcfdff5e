"""The arguments and options that several commands share, each defined once."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer import Argument, Option

from ledger.cli.output import notice, progress
from ledger.cli.usage import Misuse
from ledger.model import LedgerError

if TYPE_CHECKING:
    from ledger.api import Ledger


def open_ledger(db: str | None) -> "Ledger":
    from ledger.api import Ledger

    return Ledger(db, notify=notice, progress=progress)


def passed_on(arguments: Mapping[str, Any], *kept: str) -> dict[str, Any]:
    """A command's `locals()` for the method that takes the same names, less those that it keeps."""
    return {name: item for name, item in arguments.items() if name not in ("db", "format", *kept)}


def column_map(pairs: list[str] | None) -> dict[str, str]:
    if wrong := [pair for pair in pairs or () if "=" not in pair]:
        raise Misuse(f"--column {wrong[0]!r} needs a field and a header, as in home=Gastgeber.")
    return {field: header for field, _, header in (pair.partition("=") for pair in pairs or ())}


def _inherited_db(ctx: typer.Context, given: str | None) -> str | None:
    """--db may come before the subcommand too."""
    outer: str | None = ctx.parent.params.get("db") if ctx.parent else None
    return given or outer or ctx.find_root().params.get("db")


def _completer(
    words: "Callable[[Ledger], Iterable[str]]",
) -> Callable[[typer.Context, str], list[str]]:
    def complete(ctx: typer.Context, incomplete: str) -> list[str]:
        with suppress(LedgerError):
            found = words(open_ledger(_inherited_db(ctx, ctx.params.get("db"))))
            matching = [word for word in found if word.startswith(incomplete)]
            # Bash inserts a completion as it stands, so outside quotes it must be one word.
            typed = os.environ.get("COMP_WORDS", "").split()
            bare = typed and incomplete in (typed[-1], "")
            return [re.sub(r"([^\w.-])", r"\\\1", word) for word in matching] if bare else matching
        return []

    return complete


def _preset_names(ledger: "Ledger") -> Iterable[str]:
    from ledger.rating.presets import presets

    return presets()


team_names = _completer(lambda ledger: (row.team for row in ledger.teams()))
type_names = _completer(lambda ledger: (row.type for row in ledger.types()))
preset_names = _completer(_preset_names)
competition_names = _completer(
    lambda ledger: sorted({row.competition or "" for row in ledger.competitions()})
)


def team_option(name: str, help: str) -> Any:
    return Option(name, metavar="TEAM", autocompletion=team_names, help=help)


def date_option(name: str, help: str) -> Any:
    return Option(name, metavar="DATE", help=help)


Db = Annotated[
    str | None,
    Option(
        "--db",
        metavar="PATH",
        callback=_inherited_db,
        help="The ledger file; else $LEDGER_DB, else ./ledger.db.",
    ),
]
Format = Annotated[Literal["table", "csv", "json"], Option("--format", help="How to print it.")]

Team = Annotated[str, Argument(autocompletion=team_names, help="A team's name or alias.")]
TeamFilter = Annotated[str | None, team_option("--team", "Only this team's.")]
Competition = Annotated[
    str | None,
    Option(
        "--competition", metavar="NAME", autocompletion=competition_names, help="The competition."
    ),
]
Season = Annotated[
    str | None, Option("--season", metavar="LABEL", help="The season: 2023-24, or just 2023.")
]
Start = Annotated[str | None, date_option("--from", "From this day on.")]
End = Annotated[str | None, date_option("--to", "Up to and including this day.")]
Since = Annotated[str | None, date_option("--from", "From this day; earlier ratings stand.")]
AsOf = Annotated[str | None, date_option("--as-of", "As things stood at the end of this day.")]
On = Annotated[str, date_option("--on", "The day that it applies from.")]
RulesView = Annotated[
    str | None,
    Option(
        "--rules",
        metavar="RULES",
        autocompletion=preset_names,
        help="Under this preset or TOML file. Nothing is stored.",
    ),
]
Top = Annotated[int | None, Option("--top", "--limit", metavar="N", help="Only the first N.")]
Limit = Annotated[int | None, Option("--limit", metavar="N", help="At most N rows.")]
All = Annotated[bool, Option("--all", help="Every row. CSV and JSON have them all anyway.")]
Group = Annotated[
    str | None, Option("--group", metavar="NAME", help="A group of teams, such as a confederation.")
]

Type = Annotated[
    str | None,
    Option(
        "--type",
        metavar="TYPE",
        autocompletion=type_names,
        help="The match type; see `ledger types`.",
    ),
]
Neutral = Annotated[bool, Option("--neutral", help="On neutral ground.")]
Knockout = Annotated[
    bool | None,
    Option("--knockout/--no-knockout", help="A knock-out match. The -late types imply it."),
]
ShootoutWinner = Annotated[str | None, team_option("--shootout-winner", "Who won on penalties.")]

ColumnMap = Annotated[
    list[str] | None,
    Option(
        "--column",
        metavar="FIELD=HEADER",
        help="Which column holds a field, by header or number. Repeat as needed.",
    ),
]
Encoding = Annotated[
    str | None,
    Option("--encoding", metavar="NAME", help="For text not in UTF-8, UTF-16 or Windows-1252."),
]


def _points(name: str, outcome: str) -> Any:
    return Option(name, metavar="N", help=f"Points for {outcome}.")


WinPoints = Annotated[float | None, _points("--win-points", "a win")]
DrawPoints = Annotated[float | None, _points("--draw-points", "a draw")]
LossPoints = Annotated[float | None, _points("--loss-points", "a loss")]
ShootoutWinPoints = Annotated[float | None, _points("--shootout-win-points", "a win on penalties")]
ShootoutLossPoints = Annotated[
    float | None, _points("--shootout-loss-points", "a loss on penalties")
]
Tiebreak = Annotated[
    str | None,
    Option(
        "--tiebreak",
        metavar="RULES",
        help="goal-difference, head-to-head, goal-average, or a list such as wins,away-goals.",
    ),
]
Reason = Annotated[str | None, Option("--reason", metavar="TEXT", help="For the table's footnote.")]
Time = Annotated[
    str | None,
    Option("--time", metavar="HH:MM", help="The kick-off, which orders a day's matches."),
]
Create = Annotated[bool, Option("--create", help="Allow a new team whose name is like another's.")]
