"""What people use instead: python peers.py recompute|store|refit FILE COLUMNS, or export DB."""

import sys

import pandas as pd


def read(path, columns):
    frame = pd.read_csv(path, usecols=columns)
    return frame.rename(columns=dict(zip(columns, ["date", "home", "away", "scored", "conceded"])))


def outcomes(frame):
    """0 for a home win, 1 for a draw, 2 for an away win."""
    return ((frame.scored <= frame.conceded).astype(int) + (frame.scored < frame.conceded)).tolist()


def winners(frame):
    from evalica import Winner

    return list(map([Winner.X, Winner.Draw, Winner.Y].__getitem__, outcomes(frame)))


def recompute(frame):
    """Final ratings only, from the fastest library."""
    import evalica

    print(evalica.elo(frame.home, frame.away, winners(frame), initial=1500, k=32).scores.head())


def store(frame):
    """Every match with its ratings, in SQLite, with no checks or indexes."""
    import sqlite3
    import tempfile

    from penaltyblog.ratings import Elo

    elo, history = Elo(), []
    for home, away, outcome in zip(frame.home.tolist(), frame.away.tolist(), outcomes(frame)):
        before = elo.get_team_rating(home), elo.get_team_rating(away)
        elo.update_ratings(home, away, outcome)
        history.append((*before, elo.get_team_rating(home), elo.get_team_rating(away)))
    frame[["home_before", "away_before", "home_after", "away_after"]] = pd.DataFrame(history)
    with tempfile.TemporaryDirectory() as folder:
        frame.to_sql("matches", sqlite3.connect(f"{folder}/peer.db"), index=False)


def refit(frame):
    """Forecasts from 2020-08-10 on, by Dixon and Coles's model fitted weekly to three years."""
    from penaltyblog.models import DixonColesGoalModel, dixon_coles_weights

    frame["date"] = pd.to_datetime(frame.date)
    for week, coming in frame[frame.date >= "2020-08-10"].groupby(frame.date.dt.to_period("W")):
        past = frame[
            frame.date.between(week.start_time - pd.Timedelta(days=1096), week.start_time, "left")
        ]
        columns = (
            past[name].to_numpy(copy=True) for name in ("scored", "conceded", "home", "away")
        )
        model = DixonColesGoalModel(*columns, dixon_coles_weights(past.date, 0.0018))
        model.fit()
        for home, away in zip(coming.home, coming.away):
            if {home, away} <= {*past.home}:
                model.predict(home, away)


def export(ledger):
    import sqlite3

    pd.read_sql("SELECT * FROM match_details", sqlite3.connect(ledger)).to_csv(
        "peer.csv", index=False
    )


if __name__ == "__main__" and sys.argv[1] == "export":
    export(sys.argv[2])
elif __name__ == "__main__":
    work = {"recompute": recompute, "store": store, "refit": refit}[sys.argv[1]]
    work(read(sys.argv[2], sys.argv[3].split(",")))
