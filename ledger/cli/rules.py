"""`ledger rules ...`, `ledger types ...` and `calc`."""

from typing import Annotated, Literal

from typer import Argument, Context, Option, Typer

from ledger.cli import options as o
from ledger.cli.output import show_object, show_receipt, show_rows
from ledger.model import MatchType
from ledger.present.terminal import settings as views
from ledger.rating.presets import presets
from ledger.rating.rules import SETTINGS
from ledger.services import calculator
from ledger.services.rule_files import load_rules

rules_app = Typer(invoke_without_command=True)
types_app = Typer(invoke_without_command=True)

TypeName = Annotated[
    str, Argument(metavar="TYPE", autocompletion=o.type_names, help="The match type.")
]
Since = Annotated[str | None, o.date_option("--from", "From this day; earlier ratings stand.")]
Weight = Annotated[float, Argument(help="Its K, under rules that go by type.")]
Kind = Annotated[
    str | None, Option("--kind", metavar="KIND", help="league, cup, friendly or international.")
]


@rules_app.callback()
def rules(ctx: Context, format: o.Format = "table", db: o.Db = None) -> None:
    """Show, choose and change the rating rules.

    Example: ledger rules
    """
    if ctx.invoked_subcommand is None:
        show(format=format, db=db)


@rules_app.command()
def show(
    rules: Annotated[
        str | None,
        Argument(
            metavar="PRESET|FILE", autocompletion=o.preset_names, help="By default, the ledger's."
        ),
    ] = None,
    as_of: Annotated[
        str | None, o.date_option("--as-of", "The rules in force on this day.")
    ] = None,
    format: o.Format = "table",
    db: o.Db = None,
) -> None:
    """Show every setting, with what it means, and the days on which the rules change.

    Example: ledger rules show fifa
    """
    if rules is None:
        shown, changes = (ledger := o.open_ledger(db)).rules(as_of=as_of), ledger.rule_changes()
    else:
        shown, changes = load_rules(rules), []
    rows = list(shown.settings().items())
    show_object(format, shown, ["setting", "value"], rows, lambda: views.rules(shown, changes))


@rules_app.command("list")
def list_presets(format: o.Format = "table", db: o.Db = None) -> None:
    """List the presets.

    Example: ledger rules list
    """
    show_rows(
        format, ["name", "description"], list(presets().items()), lambda: views.presets(presets())
    )


@rules_app.command()
def use(
    rules: Annotated[
        str,
        Argument(
            metavar="PRESET|FILE", autocompletion=o.preset_names, help="A preset, or a TOML file."
        ),
    ],
    start: Since = None,
    db: o.Db = None,
) -> None:
    """Copy rules into the ledger, and rate everything again.

    Example: ledger rules use world-elo
    """
    show_receipt(o.open_ledger(db).use_rules(rules, start=start))


@rules_app.command("set")
def set_rule(
    key: Annotated[
        str, Argument(autocompletion=lambda: list(SETTINGS), help="See `ledger rules show`.")
    ],
    value: Annotated[str, Argument(help="`none` turns an optional setting off.")],
    start: Since = None,
    db: o.Db = None,
) -> None:
    """Change one setting, and rate everything again.

    Example: ledger rules set home_advantage 80
    """
    show_receipt(o.open_ledger(db).set_rules({key: value}, start=start))


@types_app.callback()
def types(
    ctx: Context, rules: o.RulesView = None, format: o.Format = "table", db: o.Db = None
) -> None:
    """List the match types and their weights, or change them.

    Example: ledger types
    """
    if ctx.invoked_subcommand is None:
        rows = o.open_ledger(db).types(rules=rules)
        show_rows(format, MatchType._fields, rows, lambda: views.types(rows))


@types_app.command("add")
def add_type(name: TypeName, weight: Weight, kind: Kind = None, db: o.Db = None) -> None:
    """Add a match type.

    Example: ledger types add derby 40
    """
    show_receipt(o.open_ledger(db).add_type(name, weight, kind))


@types_app.command("set")
def set_type(
    name: TypeName, weight: Weight, kind: Kind = None, start: Since = None, db: o.Db = None
) -> None:
    """Change a type's weight, or your own type's kind, and rate everything again.

    Example: ledger types set cup 30
    """
    kinds = {} if kind is None else {name: kind}
    show_receipt(
        o.open_ledger(db).set_rules({f"weights.{name}": weight, "kinds": kinds}, start=start)
    )


@types_app.command("default")
def set_default_type(name: TypeName, db: o.Db = None) -> None:
    """Choose the type of matches that are given none.

    Example: ledger types default friendly
    """
    show_receipt(o.open_ledger(db).set_rules(default_type=name))


def calc(
    rating: Annotated[float, Argument(help="The first side's, which is at home.")],
    opponent: Annotated[float, Argument(help="The other side's rating.")],
    result: Annotated[str, Argument(help="win, draw, loss or a score, for the first side.")],
    k: Annotated[float | None, Option("--k", metavar="K", help="In place of the rules' K.")] = None,
    divisor: Annotated[
        float | None, Option(metavar="D", help="In place of the rules' divisor.")
    ] = None,
    cap: Annotated[float | None, Option(metavar="N", help="A larger gap counts as this.")] = None,
    rules: o.RulesView = None,
    type: o.Type = None,
    neutral: o.Neutral = False,
    knockout: o.Knockout = None,
    shootout: Annotated[
        Literal["home", "away"] | None, Option(help="Which side won on penalties.")
    ] = None,
    format: o.Format = "table",
    db: o.Db = None,
) -> None:
    """Work out one match, with no ledger. The rules are elo, or fifa once --type is given.

    Example: ledger calc 1800 1700 win --k 40
    """
    found = calculator.calc(**o.passed_on(locals()))
    show_object(format, found, found._fields, [found], lambda: views.calculation(found))
