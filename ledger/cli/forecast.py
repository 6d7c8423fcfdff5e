"""`predict`, `simulate`, `evaluate` and `tune`."""

from collections.abc import Sequence
from typing import Annotated, Any

from typer import Argument, Option

from ledger.cli import options as o
from ledger.cli.output import note_if_cut, row_limit, show_object, show_receipt, show_rows
from ledger.cli.usage import Misuse
from ledger.model import Outlook, PastForecast, Prediction
from ledger.present.terminal import forecasts as views

OptionalTeam = Annotated[
    str | None, Argument(autocompletion=o.team_names, help="A team's name or alias.")
]


def predict(
    home: OptionalTeam = None,
    away: OptionalTeam = None,
    neutral: o.Neutral = False,
    type: o.Type = None,
    knockout: o.Knockout = None,
    as_of: o.AsOf = None,
    competition: o.Competition = None,
    season: o.Season = None,
    limit: o.Limit = None,
    all: o.All = False,
    rules: o.RulesView = None,
    format: o.Format = "table",
    db: o.Db = None,
) -> None:
    """Give the chances of a win, a draw and a loss, and the likeliest scores.

    With no teams, for the coming fixtures; with one, for that team's.

    Example: ledger predict Brookside "Elm Park"
    """
    one_match, ledger = o.passed_on(locals(), "limit", "all"), o.open_ledger(db)
    if home is not None and away is not None:
        row = ledger.predict(**one_match)
        show_object(format, row, Prediction._fields, [row], lambda: views.prediction(row))
        return
    if neutral or type or as_of or knockout is not None:
        raise Misuse("--neutral, --type, --knockout and --as-of need one match. Name two teams.")
    most = row_limit(format, limit, all)
    rows = ledger.predict_fixtures(
        team=home, competition=competition, season=season, limit=most, rules=rules
    )
    show_rows(format, Prediction._fields, rows, lambda: views.fixtures(rows), rows.notes)
    note_if_cut(len(rows), most, limit, "next")


def simulate(
    competition: o.Competition = None,
    season: o.Season = None,
    as_of: o.AsOf = None,
    runs: Annotated[int, Option(metavar="N", help="How many times to play it.")] = 10_000,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same answer.")] = 0,
    top: Annotated[int, Option(metavar="N", help="Show the chance of the top N places.")] = 4,
    bottom: Annotated[int, Option(metavar="N", help="Show the chance of the bottom N places.")] = 3,
    rules: o.RulesView = None,
    format: o.Format = "table",
    db: o.Db = None,
) -> None:
    """Play out a season or a tournament many times, for the chance of each place and round.

    Example: ledger simulate --top 2 --bottom 1
    """
    rows = o.open_ledger(db).simulate(**o.passed_on(locals()))
    if format == "csv":
        fields, data = _without_field(rows, "positions", "reaches")
        size = max(len(row.positions) for row in rows)
        fields += [f"place_{place}" for place in range(1, size + 1)]
        fields += [f"reaches {name}" for name in rows[0].reaches]
        data = [
            [*cells, *row.positions, *[None] * (size - len(row.positions)), *row.reaches.values()]
            for cells, row in zip(data, rows)
        ]
        show_rows(format, fields, data, str, rows.notes)
    else:
        show_rows(format, Outlook._fields, rows, lambda: views.simulation(rows), rows.notes)


def evaluate(
    start: o.Start = None,
    end: o.End = None,
    competition: o.Competition = None,
    matches: Annotated[
        bool, Option("--matches", help="List each match's forecast, in place of the scores.")
    ] = False,
    rules: Annotated[
        list[str] | None,
        Option(
            "--rules",
            metavar="RULES",
            autocompletion=o.preset_names,
            help="Forecast from ratings: under a preset, a TOML file or `current`. Repeatable.",
        ),
    ] = None,
    format: o.Format = "table",
    db: o.Db = None,
) -> None:
    """Measure how well past matches would have been forecast.

    Example: ledger evaluate --rules club --rules elo
    """
    chosen, ledger = o.passed_on(locals(), "matches", "rules"), o.open_ledger(db)
    if matches:
        each = ledger.past_forecasts(*rules or (), **chosen)
        show_rows(format, PastForecast._fields, each, lambda: views.past_forecasts(each))
        return
    rows = ledger.evaluate(*rules or (), **chosen)
    *tried, base_rates = rows
    document = {**rows[0]._asdict(), "rule_sets": tried, "base_rates": base_rates}
    show_object(
        format, document, *_without_field(rows, "calibration"), lambda: views.evaluation(rows)
    )


def tune(
    split: Annotated[
        str | None, o.date_option("--split", "Test from this day on; else on the last 30%.")
    ] = None,
    end: o.End = None,
    apply: Annotated[
        bool, Option("--apply", help="Store the tuned rules. `ledger undo` takes them back.")
    ] = False,
    format: o.Format = "table",
    db: o.Db = None,
) -> None:
    """Search for better rules on earlier matches, and test them on later ones.

    Example: ledger tune --split 2020-08-01
    """
    ledger = o.open_ledger(db)
    result = ledger.tune(split=split, end=end)
    fields, rows = _without_field([result.current, result.tuned], "calibration")
    show_object(format, result, fields, rows, lambda: views.tuning(result, ledger.rules(), apply))
    if apply:
        show_receipt(ledger.use_rules(result.rules), format)


def _without_field(rows: Sequence[Any], *left_out: str) -> tuple[list[str], list[list[Any]]]:
    """The headers and cells of some records, but for fields that no CSV cell could hold."""
    fields = [field for field in rows[0]._fields if field not in left_out]
    return fields, [[getattr(row, field) for field in fields] for row in rows]
