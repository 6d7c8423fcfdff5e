"""Print, as JSON, the names and dates that the cases need: python describe.py DB TEAM_LIST."""

import csv
import json
import sys
from pathlib import Path

from ledger import Ledger

ledger = Ledger(sys.argv[1])
seasons = ledger.competitions()
season = max(seasons, key=lambda each: (each.last, each.matches))
chosen = {"competition": season.competition or "unnamed", "season": season.season}
matches = ledger.matches(**chosen)
first = min(each.first for each in seasons)
with Path(sys.argv[2]).open("w", encoding="utf-8", newline="") as file:
    rows = [(row.team, round(row.rating, 2)) for row in ledger.standings()]
    csv.writer(file).writerows([("team", "rating"), *rows])
facts = {
    "home": matches[-1].home,
    "away": matches[-1].away,
    "latest": matches[-1].id,
    "oldest": ledger.matches(end=first)[0].id,
    "middle": str(first + (season.last - first) / 2),
    "midseason": str(matches[len(matches) // 2].date),
}
print(json.dumps(chosen | facts))
