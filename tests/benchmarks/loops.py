"""The inner loops beside their peers, warm: python loops.py LOOP FILE COLUMNS DB.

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


def elo_loop(fixtures, runs=100):
    """It draws no scores, and makes no table."""
    from penaltyblog.ratings import Elo

    def peer():
        for _ in range(runs):
            elo = Elo()
            for home, away in fixtures:
                chances, draw = elo.calculate_match_probabilities(home, away), random.random()
                win = chances["home_win"]
                elo.update_ratings(home, away, int(draw > win) + int(draw > win + chances["draw"]))

    return best(peer) / (runs * len(fixtures))


def simulated(ledger, eve, **season):
    """The whole call, learning included, for all of a season's matches."""
    matches = ledger.matches(**season)
    ours = best(lambda: ledger.simulate(as_of=eve, runs=100_000, **season), 2)
    return ours / (100_000 * len(matches)), elo_loop([(m.home, m.away) for m in matches])


def simulate(frame, ledger):
    return simulated(ledger, "1900-01-01", season=ledger.competitions()[-1].season)


def world_cup(frame, ledger):
    return simulated(ledger, "2026-06-10", competition="FIFA World Cup", season="2026")


if __name__ == "__main__":
    work = {each.__name__: each for each in (replay, tune, simulate, world_cup)}[sys.argv[1]]
    print(*work(read(sys.argv[2], sys.argv[3].split(",")), Ledger(sys.argv[4])))
