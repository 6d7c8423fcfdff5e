"""The ledger's rules, title and ways of reading files, as rows."""

import json
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, select

from ledger.model import Mappings
from ledger.rating.match_types import Nature
from ledger.rating.rules import SETTINGS, Rules
from ledger.store.journal import Journal
from ledger.store.schema import mappings, match_types, settings
from ledger.store.sql import rows


def stored_rules(connection: Connection) -> Rules | None:
    """None for a file that has its tables but has never been written to."""
    columns = [match_types.c[field] for field in ("name", "weight", *Nature._fields)]
    types, stored = rows(connection, select(*columns).order_by(match_types.c.id)), _all(connection)
    weights = {name: weight for name, weight, *_ in types}
    natures = {name: Nature(kind, *map(bool, flags)) for name, _, kind, *flags in types}
    values = {key: stored[key] for key in SETTINGS if key in stored}
    return Rules(weights=weights, natures=natures, **values) if types else None


def save_rules(journal: Journal, rules: Rules) -> None:
    _save_settings(journal, {key: getattr(rules, key) for key in SETTINGS})
    natures = {name: nature._asdict() for name, nature in rules.natures.items()}
    types = {name: {"weight": weight, **natures[name]} for name, weight in rules.weights.items()}
    _save(journal, match_types.c.name, types)


def load_title(connection: Connection) -> str | None:
    return _all(connection).get("title")


def save_title(journal: Journal, title: str) -> None:
    _save_settings(journal, {"title": title})


def load_mappings(connection: Connection) -> dict[str, Mappings]:
    stored = _load(connection, mappings.c.header, mappings.c.value)
    return {header: Mappings(**json.loads(text)) for header, text in stored.items()}


def save_mappings(journal: Journal, new: Mapping[str, Mappings]) -> None:
    _save(journal, mappings.c.header, {h: {"value": json.dumps(new[h]._asdict())} for h in new})


def type_ids(connection: Connection) -> dict[str, int]:
    return _load(connection, match_types.c.name, match_types.c.id)


def _all(connection: Connection) -> dict[str, Any]:
    stored = _load(connection, settings.c.key, settings.c.value)
    return {key: json.loads(text) for key, text in stored.items()}


def _load(connection: Connection, key: Any, content: Any) -> dict[str, Any]:
    return dict(rows(connection, select(key, content).order_by(key.table.c.id)))


def _save_settings(journal: Journal, values: Mapping[str, object]) -> None:
    _save(journal, settings.c.key, {key: {"value": json.dumps(values[key])} for key in values})


def _save(journal: Journal, key: Any, wanted: Mapping[str, Mapping[str, object]]) -> None:
    """Rows, by their values in the `key` column."""
    ids = _load(journal.connection, key, key.table.c.id)
    journal.update(key.table, {ids[name]: row for name, row in wanted.items() if name in ids})
    if new := [{key.name: name, **row} for name, row in wanted.items() if name not in ids]:
        journal.insert(key.table, {column: [row[column] for row in new] for column in new[0]})
