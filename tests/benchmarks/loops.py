"""The inner loops beside their peers, warm: python loops.py replay|tune|simulate FILE COLUMNS DB.

Prints our nanoseconds for each match, then the peer's.
"""

import random
import sys
import time

from peers import read, winners

from ledger import Ledger, rate_matches


def best(work, repeats=3):
    work()
    times = []
    for _ in range(repeats):
        start = time.perf_counter_ns()
        work()
        times.append(time.perf_counter_ns() - start)
    return min(times)


def evalica_replay(frame):
    import evalica

    home, away, won = frame.home.tolist(), frame.away.tolist(), winners(frame)
    return best(lambda: evalica.elo(home, away, won, initial=1500, k=32)) / len(frame)


def replay(frame, ledger):
    lists = [frame[column].tolist() for column in ("home", "away", "scored", "conceded")]
    return best(lambda: rate_matches(*lists)) / len(frame), evalica_replay(frame)


def tune(frame, ledger):
    """The search alone, from its first word of progress to its last. It scores each replay too."""
    ledger.tune()
    times = []
    watched = Ledger(ledger.path, progress=lambda *_: times.append(time.perf_counter_ns()))
    result = watched.tune()
    ours = (times[-1] - times[0]) / (result.candidates * result.searched_matches)
    return ours, evalica_replay(frame[: result.searched_matches])


def simulate(frame, ledger):
    """A whole season of the file's latest fixtures. The peer draws no scores and makes no table."""
    from penaltyblog.ratings import Elo

    season = ledger.competitions()[-1]
    fixtures = [(match.home, match.away) for match in ledger.matches(season=season.season)]

    def peer(runs=100):
        for _ in range(runs):
            elo = Elo()
            for home, away in fixtures:
                chances, draw = elo.calculate_match_probabilities(home, away), random.random()
                win = chances["home_win"]
                elo.update_ratings(home, away, int(draw > win) + int(draw > win + chances["draw"]))

    ours = best(lambda: ledger.simulate(as_of="1900-01-01", season=season.season, runs=100_000), 2)
    return ours / (100_000 * len(fixtures)), best(peer) / (100 * len(fixtures))


if __name__ == "__main__":
    work = {"replay": replay, "tune": tune, "simulate": simulate}[sys.argv[1]]
    print(*work(read(sys.argv[2], sys.argv[3].split(",")), Ledger(sys.argv[4])))
