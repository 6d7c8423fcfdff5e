"""The log and the volunteers, for the terminal."""

from collections.abc import Sequence

from ledger.model import Change, Link
from ledger.present.terminal.grid import Column, grid, heading


def log(changes: Sequence[Change]) -> str:
    lines = []
    for change in changes:
        when, mark = change.at[:19].replace("T", " "), " (reversed)" * change.undone
        by = f" by {change.author}" if change.author else ""
        lines.append(heading(f"{change.id}  {when}  {change.action}{by}{mark}"))
        lines += [f"    {line}" for line in change.summary.splitlines()]
    return "\n".join(lines) or "Nothing has been written yet."


def links(rows: Sequence[Link]) -> str:
    columns = [
        Column("Volunteer", lambda row: row.name, left=True),
        Column("Competitions", lambda row: ", ".join(row.competitions), left=True),
        Column("Made", lambda row: row.made, left=True),
        Column("Revoked", lambda row: row.revoked, left=True),
    ]
    return grid(columns, rows) if rows else "No volunteer has a link."
