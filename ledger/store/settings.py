"""The ledger's rules and title, as rows."""

import json
from collections.abc import Mapping

from sqlalchemy import Connection, Table

from ledger.rating.rules import SETTINGS, Rules
from ledger.store import schema
from ledger.store.journal import Journal
from ledger.store.sql import rows, value


def load_rules(connection: Connection) -> Rules | None:
    """None for a file that has its tables but has never been written to."""
    weights = dict(rows(connection, "SELECT name, weight FROM match_types ORDER BY id"))
    stored = rows(connection, "SELECT key, value FROM settings")
    values = {key: json.loads(text) for key, text in stored if key in SETTINGS}
    return Rules(weights=weights).changed(values) if weights else None


def save_rules(journal: Journal, rules: Rules) -> None:
    values = {key: json.dumps(getattr(rules, key)) for key in SETTINGS}
    _save(journal, schema.settings, values)
    _save(journal, schema.match_types, rules.weights)


def load_title(connection: Connection) -> str | None:
    title: str | None = json.loads(
        value(connection, "SELECT value FROM settings WHERE key = 'title'") or "null"
    )
    return title


def save_title(journal: Journal, title: str) -> None:
    _save(journal, schema.settings, {"title": json.dumps(title)})


def type_ids(connection: Connection) -> dict[str, int]:
    return dict(rows(connection, "SELECT name, id FROM match_types"))


def _save(journal: Journal, table: Table, values: Mapping[str, object]) -> None:
    _, key, content = table.c.keys()
    ids = dict(rows(journal.connection, f"SELECT {key}, id FROM {table.name}"))
    journal.update(table, {ids[name]: {content: values[name]} for name in values if name in ids})
    new = [name for name in values if name not in ids]
    journal.insert(table, {key: new, content: [values[name] for name in new]})
