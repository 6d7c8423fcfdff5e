"""Write a CSV of invented results: python generate.py FILE MATCHES TEAMS."""

import random
import sys
from datetime import date, timedelta

DAYS = 40 * 365


def main(path, matches, teams):
    luck = random.Random(matches + teams)
    names = [f"Team {number:04}" for number in range(teams)]
    strength = [luck.uniform(0.1, 0.3) for _ in names]
    days = min(DAYS, matches // 2)
    first = date(2025, 12, 31) - timedelta(days)
    with open(path, "w", encoding="utf-8") as file:
        file.write("date,home,away,home_score,away_score\n")
        for number in range(matches):
            home, away = luck.sample(range(teams), 2)
            goals = [
                sum(luck.random() < strength[team] for _ in range(attacks))
                for team, attacks in ((home, 8), (away, 6))
            ]
            day = first + timedelta(number * days // matches)
            file.write(f"{day},{names[home]},{names[away]},{goals[0]},{goals[1]}\n")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
