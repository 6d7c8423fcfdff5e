"""Rules, match types and sums, for the terminal."""

from collections.abc import Mapping, Sequence

from ledger.model import Calculation, MatchType, RuleChange
from ledger.present.figures import points, signed
from ledger.present.terminal.grid import Column, grid, heading, prose
from ledger.present.words import rule_change_text, setting_text
from ledger.rating.rules import SETTINGS, Rules, meaning_of


def rules(shown: Rules, changes: Sequence[RuleChange]) -> str:
    columns = [
        Column("Setting", lambda key: key, left=True),
        Column("Value", lambda key: setting_text(getattr(shown, key)), left=True),
        Column("Meaning", meaning_of, left=True, spare=1),
    ]
    footer = "Change one with `ledger rules set KEY VALUE`. `ledger types` has the weights."
    if len(changes) > 1:
        lines = [heading("Rules by date"), *(prose(rule_change_text(each)) for each in changes)]
        footer += "\n\n" + "\n".join(lines)
    return f"{heading(f'Rules: {shown.name}')}\n{grid(columns, list(SETTINGS)[1:])}\n{footer}"


def presets(descriptions: Mapping[str, str]) -> str:
    columns = [Column("Preset", str, left=True), Column("What it is", descriptions.get, left=True)]
    return grid(columns, descriptions)


def types(rows: Sequence[MatchType]) -> str:
    differs = any(row.k != row.weight for row in rows)
    columns = [
        Column("Type", lambda row: row.type, left=True),
        Column("Weight", lambda row: f"{row.weight:g}"),
        Column("Kind", lambda row: row.kind, left=True),
        Column("K in use", lambda row: f"{row.k:g}" if differs else ""),
        Column("", lambda row: "default" * row.default),
    ]
    return grid(columns, rows)


def calculation(result: Calculation) -> str:
    sums = [
        f"Rules: {result.rules} (K {result.k:g}, divisor {result.divisor:g})",
        f"Expected score {result.expected:.4f}, actual {result.actual:g}",
        f"Rating    {points(result.rating)}  {signed(result.change)}",
        f"Opponent  {points(result.opponent_rating)}  {signed(result.opponent_change)}",
    ]
    return "\n".join([*sums, *map(prose, result.special_rules)])
