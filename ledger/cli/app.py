"""The root command, and the list of the others."""

import errno
import os
import re
import sys
from collections.abc import Collection, Sequence
from importlib import import_module
from typing import Annotated, Any

import typer

from ledger import LedgerError, __version__
from ledger.cli.options import Db
from ledger.cli.output import end_progress, notice, say
from ledger.cli.usage import Command, Group

# Under each heading of the help: the command, and its module and name in `ledger.cli`.
COMMANDS = {
    "Start": {"demo": "start.demo", "init": "start.init"},
    "Record": {
        "match": "match.app",
        "team": "team.app",
        "import": "files.import_files",
        "export": "files.export",
    },
    "Ratings": {
        "standings": "ratings.standings",
        "history": "ratings.history",
        "replay": "ratings.replay",
        "what-if": "ratings.what_if",
        "reconcile": "ratings.reconcile",
    },
    "Leagues and cups": {
        "competition": "competition.app",
        "schedule": "league.schedule",
        "table": "league.table",
        "bracket": "league.bracket",
        "deduct": "league.deduct",
    },
    "Rules": {"rules": "rules.app", "types": "types.app", "calc": "calc.calc"},
    "Forecasts": {
        "predict": "forecast.predict",
        "simulate": "forecast.simulate",
        "evaluate": "forecast.evaluate",
        "tune": "forecast.tune",
    },
    "Show": {
        "plot": "show.plot",
        "publish": "show.publish",
        "serve": "show.serve",
        "link": "link.app",
    },
    "Keep safe": {
        "log": "safekeeping.log",
        "undo": "safekeeping.undo",
        "redo": "safekeeping.redo",
        "check": "safekeeping.check",
        "backup": "safekeeping.backup",
    },
}
_LIMIT = "Raise any limit on memory"


class Root(Group):
    """Turns every expected failure into a sentence and an exit code."""

    def invoke(self, ctx: Any) -> None:
        try:
            try:
                super().invoke(ctx)
                sys.stdout.flush()
            finally:
                end_progress()
        except LedgerError as error:
            _stop(f"Error: {error.worded('terminal')}")
        except KeyboardInterrupt:
            _stop(
                "Interrupted. No write is left half-done; `ledger log` shows those that landed.",
                130,
            )
        except MemoryError:
            _stop(
                "Error: There is not enough memory for that. Nothing changed. Try a smaller part."
            )
        except ImportError as error:
            cause = str(error).strip().splitlines()[-1]
            _stop(f"Error: A library could not be loaded: {cause}. {_LIMIT}, or install it again.")
        except OSError as error:
            if error.filename or error.errno in (None, errno.ENOMEM):  # not the output's fault
                _stop(f"Error: {error}. {_LIMIT}, and check that path.")
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if not isinstance(error, BrokenPipeError):
                _stop(
                    f"Error: The output could not be written: {error.strerror}. Send it elsewhere."
                )


def _stop(reason: str, code: int = 1) -> None:
    notice(reason)
    raise typer.Exit(code) from None


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"league-ledger {__version__}")
        raise typer.Exit


def root(
    db: Db = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Football results and their ratings, in one file: exact, correctable and instant.

    Example: ledger demo
    """


def build(only: Collection[str] = ()) -> typer.Typer:
    """The application. Leaving out the commands that are not called keeps start-up short."""
    app = typer.Typer(
        cls=Root,
        callback=root,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    for panel, commands in COMMANDS.items():
        for name in commands.keys() & only if only else commands:
            module, attribute = commands[name].split(".")
            command = getattr(import_module(f"ledger.cli.{module}"), attribute)
            if isinstance(command, typer.Typer):
                for each in command.registered_commands:
                    each.cls = Command
                app.add_typer(command, name=name, cls=Group, rich_help_panel=panel)
            else:
                app.command(name, cls=Command, rich_help_panel=panel)(command)
    return app


def run(arguments: Sequence[str]) -> None:
    named = [word for word in arguments if any(word in commands for commands in COMMANDS.values())]
    # With a space before it, a negative number or the forfeit -/+ is not taken for an option.
    words = [
        f" {word}" if re.match(r"-(\.?\d|inf$|[/:]?\+$)", word) else word for word in arguments
    ]
    build(named)(words, prog_name="ledger")
