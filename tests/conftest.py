import json
import shlex
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from ledger import Ledger
from ledger.cli.app import run
from tests.helpers import ROOT

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LEDGER_DB", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


@pytest.fixture
def ledger(tmp_path):
    return Ledger(tmp_path / "ledger.db")


@pytest.fixture
def demo(tmp_path):
    return Ledger.demo(tmp_path / "ledger.db")


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Runs a command line, given without the word `ledger`, in this process."""

    def call(line):
        with pytest.raises(SystemExit) as stopped:
            run(shlex.split(line))
        return Ran(stopped.value.code, *capsys.readouterr())

    return call
