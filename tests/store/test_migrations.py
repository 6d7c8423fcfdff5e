import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from ledger import Ledger, StorageError
from ledger.store import database, upgrade
from ledger.store.schema import REVISIONS, metadata
from tests.helpers import ROOT, spawn, sql


def tables_of(path):
    return {table: sql(path, f"SELECT * FROM {table}") for table in metadata.tables}


def at_revision(revision, source):
    """A ledger of that revision, holding the source's rows."""
    path = Path(f"{revision}.db")
    with database.Database(path).migrating() as connection:
        upgrade.migrate(connection, revision)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("ATTACH ? AS source", [str(source.path)])
        for table in metadata.tables:
            connection.execute(f"INSERT INTO main.{table} SELECT * FROM source.{table}")
    return Ledger(path)


@pytest.fixture
def full(demo):
    """A ledger with rows in every table."""
    demo.add_matches(
        {"date": "2001-01-01", "home": f"X{n}", "away": "Y", "score": "1-0"} for n in range(3)
    )
    demo.add_matches(
        {"date": f"2002-01-0{1 + n % 3}", "home": "X0", "away": "X1", "score": "1-0"}
        for n in range(2100)
    )
    demo.rename_team("Brookside", "Brook")
    demo.rate_team("Brook", 1600)
    demo.deduct("Brook", 3)
    demo.remove_match(1)
    assert all(tables_of(demo.path).values())
    return demo


def test_the_revisions_that_we_know_are_the_migrations():
    scripts = ScriptDirectory(str(upgrade.SCRIPTS)).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == REVISIONS


def test_the_models_and_the_migrations_make_the_same_schema(ledger):
    """By their SQL, as `alembic check` does not compare CHECK constraints."""
    ledger.init()
    engine = create_engine("sqlite:///models.db")
    metadata.create_all(engine)
    engine.dispose()

    def definitions(path):
        found = sql(
            path,
            "SELECT name, sql FROM sqlite_master WHERE type <> 'view' AND tbl_name <> "
            "'alembic_version'",
        )
        return {
            name: sorted(line.strip(", \t") for line in (text or "").splitlines())
            for name, text in found
        }

    assert definitions(ledger.path) == definitions("models.db")
    assert not [
        line
        for lines in definitions(ledger.path).values()
        for line in lines
        if re.match("CHECK|FOREIGN|UNIQUE", line)
    ]


def test_alembic_works_from_the_checkout(ledger):
    for command in (["upgrade", "head"], ["check"]):
        subprocess.run(
            [sys.executable, "-m", "alembic", "-c", ROOT / "alembic.ini", *command], check=True
        )
    ledger.add_match("A", "B", "1-0")
    assert ledger.standings()[0].rating == 1512.5


@pytest.mark.parametrize("revision", REVISIONS)
def test_a_ledger_of_each_revision_upgrades_with_every_row(full, revision):
    old = at_revision(revision, full)
    assert old.standings() == full.standings()
    assert tables_of(old.path) == tables_of(full.path)
    assert sql(old.path, "SELECT * FROM alembic_version") == [(REVISIONS[-1],)]
    copies = [sql(copy, "SELECT * FROM alembic_version") for copy in Path().glob("*.bak")]
    assert copies == ([] if revision == REVISIONS[-1] else [[(revision,)]])
    old.undo()
    assert old.match(1).match.id == 1


def test_a_migration_that_fails_leaves_the_ledger_as_it_was(demo):
    old = at_revision(REVISIONS[0], demo)
    sql(old.path, "CREATE TABLE rating_history (in_the_way)")
    before = old.path.read_bytes()
    with pytest.raises(StorageError, match="could not be upgraded"):
        old.standings()
    assert old.path.read_bytes() == before


def test_two_processes_can_open_an_old_ledger_at_once(demo):
    old = at_revision(REVISIONS[0], demo)
    processes = [
        spawn("--db", old.path, *command) for command in (["standings"], ["team", "add", "New"])
    ]
    errors = [process.communicate()[1] for process in processes]
    assert [process.returncode for process in processes] == [0, 0], errors
    assert (len(old.teams()), len(list(Path().glob("*.bak")))) == (9, 1)


def test_an_old_ledger_that_cannot_be_written_is_upgraded_in_memory(demo, monkeypatch):
    old = at_revision(REVISIONS[0], demo)
    before = old.path.read_bytes()
    monkeypatch.setattr(database, "_is_writable", lambda path: False)
    assert old.standings() == demo.standings()
    assert old.path.read_bytes() == before
