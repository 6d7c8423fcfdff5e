"""The chances of coming matches, and the ratings at stake in them."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from ledger.forecast.link import WINDOW, chances, fit_recent
from ledger.model import Draft, Fact, Prediction
from ledger.rating.formula import is_at_home, result_of, slope_of
from ledger.rating.loop import changes_in
from ledger.rating.replay import Replay
from ledger.services.choosing import choose_matches, choose_season, view_under
from ledger.services.rule_files import RulesLike
from ledger.services.upcoming import coming_fixtures, guests_in, next_meeting, refuse_guests
from ledger.store import timeline
from ledger.store.book import Book
from ledger.store.matches import Where
from ledger.values.dates import END, DateLike, parse_day_or_end
from ledger.values.numbers import parse_limit


class Forecaster:
    """What the ledger knew at the end of a day: its ratings, and how gaps had turned out."""

    def __init__(self, book: Book, day: str = END) -> None:
        names = ["date", "home_before", "away_before", "neutral", "home_score", "away_score"]
        latest = book.matches.columns([*names, "no_goals"], Where(end=day), WINDOW, rated_only=True)
        self.book, self.replay, self._day = book, timeline.through(book, day), day
        self.scores = list(zip(latest["home_score"], latest["away_score"]))
        game = book.rulebook.on(min(day, book.today))
        self.has_goals = not latest["no_goals"][-1] if self.scores else game.goals
        slopes = {each: slope_of(book.rulebook.on(each)) for each in set(latest["date"])}
        ratings = zip(latest["home_before"], latest["away_before"], latest["date"])
        gaps = [(home - away) * slopes[played] for home, away, played in ratings]
        at_home = [game.home_side * (1 - each) for each in latest["neutral"]]
        results = [result_of(*each) for each in self.scores]
        self.link = fit_recent(gaps, at_home, results, len(gaps), game.draws)

    def replay_for(self, fact: Fact) -> Replay:
        """Under the rules that the match will be rated by: an overdue one is not played yet."""
        return self.replay.on(max(fact.date, min(self._day, self.book.today)))

    def predictions(self, fixtures: Iterable[Fact]) -> list[Prediction]:
        """For those without a guest, whose rating may be on another scale."""
        return [self.prediction(f) for f in fixtures if not guests_in(self.book, f, self.replay)]

    def prediction(self, fact: Fact) -> Prediction:
        level = fact.outcome(self.book.type_names)._replace(unrated=False)
        replay = self.replay_for(fact)
        stakes: dict[str, Any] = {}
        for home_result, away_result, outcome in (
            ("win", "loss", level._replace(home_score=1)),
            ("loss", "win", level._replace(away_score=1)),
            ("draw", "draw", level),
        ):
            trace, steps = replay.only(fact.teams).add((1, 2), outcome, fact.season_id)
            keys = f"home_change_if_{home_result}", f"away_change_if_{away_result}"
            stakes |= zip(keys, (0.0, 0.0) if fact.unrated else changes_in(trace))
        [home_rating], [away_rating] = trace.home_before, trace.away_before
        gap = (home_rating - away_rating) * replay.constants.slope
        home_win, draw, away_win = chances(self.link, gap, is_at_home(replay.rules, level))
        return Prediction(
            home=self.book.teams.names[fact.home_id],
            away=self.book.teams.names[fact.away_id],
            home_win=home_win,
            draw=draw,
            away_win=away_win,
            expected=trace.expected[0],
            home_rating=home_rating,
            away_rating=away_rating,
            match_id=fact.id or None,
            date=date.fromisoformat(fact.date) if fact.id else None,
            type=level.type,
            new_season=bool(steps),
            **stakes,
        )


def predict(
    book: Book,
    home: str,
    away: str,
    *,
    neutral: bool = False,
    type: str | None = None,
    knockout: bool | None = None,
    competition: str | None = None,
    season: str | None = None,
    as_of: DateLike | None = None,
    rules: RulesLike | None = None,
) -> Prediction:
    """Each outcome's chance, and the rating at stake in a one-goal win, a draw or a loss."""
    day, season_id = parse_day_or_end(as_of), None
    view_under(book, rules)
    if competition is not None or season is not None:
        span = choose_season(book, competition, season, day)
        day, season_id = min(day, span.last), span.season.id
    draft = Draft(home=home, away=away, type=type, neutral=neutral, knockout=knockout)
    fact, forecaster = next_meeting(book, draft, day, season_id), Forecaster(book, day)
    refuse_guests(book, fact, forecaster.replay)
    return forecaster.prediction(fact)


def predict_fixtures(
    book: Book,
    *,
    team: str | None = None,
    competition: str | None = None,
    season: str | None = None,
    limit: int | None = None,
    rules: RulesLike | None = None,
) -> list[Prediction]:
    """The same for each coming fixture, from today's ratings."""
    view_under(book, rules)
    fixtures = coming_fixtures(book, choose_matches(book, competition, season, team=team))
    return Forecaster(book).predictions(fixtures[: parse_limit(limit)])
