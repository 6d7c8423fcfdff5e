"""The `Ledger` class, put together from one part for each group of use cases."""

from datetime import date
from itertools import count
from pathlib import Path

from ledger.api.corrections import Corrections
from ledger.api.files import Files
from ledger.api.forecasts import Forecasts
from ledger.api.league import League
from ledger.api.matches import Matches
from ledger.api.ratings import Ratings
from ledger.api.safekeeping import Safekeeping
from ledger.api.scenarios import Scenarios
from ledger.api.setup import Setup
from ledger.api.showing import Showing
from ledger.api.teams import Teams
from ledger.files.source import PathLike


class Ledger(
    Setup,
    Teams,
    Matches,
    Corrections,
    Files,
    Ratings,
    Scenarios,
    League,
    Forecasts,
    Showing,
    Safekeeping,
):
    """A ledger file. Each call is one transaction, so there is nothing to open or close.

    Writes return a `Receipt`, and reads return named tuples; see `ledger.records`.
    """

    @classmethod
    def demo(cls, path: PathLike | None = None, *, avoiding: PathLike | None = None) -> "Ledger":
        """A small invented league, in a new file: by default demo.db, or demo-2.db and so on.

        That is never the user's own ledger, which is `avoiding` or else the default one.
        """
        from ledger.api.demo import NAME, demo_matches

        own = cls(avoiding).path.resolve()
        names = (Path("demo.db" if number == 1 else f"demo-{number}.db") for number in count(1))
        ledger = cls(
            path or next(name for name in names if not name.exists() and name.resolve() != own)
        )
        ledger.init("club", name=NAME)
        ledger.add_matches(demo_matches(date.today()), competition=NAME)
        return ledger
