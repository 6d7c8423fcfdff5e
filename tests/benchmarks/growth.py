"""How time grows with ten times the size, in shapes that the other benchmark lacks.

python growth.py prints Markdown. Each figure is an API call's, so start-up hides nothing.
"""

import sys
import tempfile
import time
from datetime import date, timedelta
from itertools import combinations, permutations
from pathlib import Path

from ledger import Ledger


def row(day, home, away, number, **more):
    day = date(1700, 1, 1) + timedelta(day)
    return {"date": day, "home": home, "away": away, "score": (number % 3, number % 4), **more}


def named_seasons(size):
    for season in range(500 * size):
        for i, (home, away) in enumerate(permutations("ABCD", 2)):
            yield row(20 * season + i, home, away, i + season, season=f"Term {season}", tier=1)


def inferred_seasons(size):
    for year in range(30 * size):
        start = (date(1700 + year, 8, 1) - date(1700, 1, 1)).days
        for i, (home, away) in enumerate(permutations("ABCDEFGH", 2)):
            yield row(start + 4 * i, home, away, i + year)


def groups(size):
    for group in range(100 * size):
        for i, pair in enumerate(combinations("abcd", 2)):
            yield row(i, *(f"Team {group}{each}" for each in pair), i + group, group=str(group + 1))


def competitions(size):
    for number in range(400 * size):
        for i, pair in enumerate(permutations("abc", 2)):
            teams = (f"Team {number}{each}" for each in pair)
            yield row(i, *teams, i + number, competition=f"League {number}")


def new_teams(size):
    for i in range(2000 * size):
        yield row(i // 10, f"Team {i}", f"Team {i // 2 + 10**6}", i, type="friendly")


def long_log(ledger, size):
    for i in range(200 * size):
        ledger.add_match("A", "B", "1-0", date=date(2000, 1, 1) + timedelta(i), type="friendly")


def calls(ledger, rows, folder):
    last = rows[-1]
    its = {"competition": last.get("competition")}
    return {
        "import": lambda: ledger.add_matches(rows),
        "import again": lambda: ledger.add_matches(rows),
        "match edit": lambda: ledger.edit_match(1, score="5-5"),
        "match add": lambda: ledger.add_match(last["home"], last["away"], "1-0", type="friendly"),
        "table": lambda: ledger.table(**its),
        "standings": ledger.standings,
        "history": lambda: ledger.history(last["home"]),
        "predict": lambda: ledger.predict(last["home"], last["away"]),
        "competition list": ledger.competitions,
        "competition set": lambda: ledger.set_competition(**its, win_points=2),
        "check": ledger.check,
        "log": ledger.log,
        "publish": lambda: ledger.publish(folder / "site"),
        "undo": lambda: [ledger.undo() for _ in range(4)],
    }


def seconds(shape, size):
    with tempfile.TemporaryDirectory() as name:
        ledger, found = Ledger((folder := Path(name)) / "ledger.db"), {}
        ledger.init("club")
        if shape is long_log:
            long_log(ledger, size)
        rows = list(named_seasons(1))[:12] if shape is long_log else list(shape(size))
        for call, work in calls(ledger, rows, folder).items():
            start = time.perf_counter()
            work()
            found[call] = time.perf_counter() - start
        return found


if __name__ == "__main__":
    shapes = [named_seasons, inferred_seasons, groups, competitions, new_teams, long_log]
    seconds(groups, 1)  # loads everything
    print("| Shape | What grows most: seconds at the larger size (times as long) |\n|---|---|")
    for shape in (each for each in shapes if each.__name__ in sys.argv[1:] or not sys.argv[1:]):
        small, large = seconds(shape, 1), seconds(shape, 10)
        worst = sorted(large, key=lambda call: small[call] / large[call])[:3]
        figures = (f"{call} {large[call]:.2f} ({large[call] / small[call]:.0f})" for call in worst)
        print(f"| {shape.__name__.replace('_', ' ')} | {'; '.join(figures)} |", flush=True)
