"""Setting up a season for the simulation, and reading off its result."""

from functools import partial

from ledger.competition.round_robin import round_robin, still_to_meet
from ledger.competition.season import SeasonSoFar
from ledger.competition.table import results_of, totals_of
from ledger.model import Fact, InvalidInput, Message, Outlook, Simulation, Span
from ledger.rating.formula import terms_of
from ledger.services.choosing import choose_season, view_under
from ledger.services.loose_ends import things_to_settle
from ledger.services.predictions import Forecaster
from ledger.services.rule_files import RulesLike
from ledger.store.book import Book
from ledger.store.seasons import whole_season
from ledger.values.dates import DateLike, parse_day_or_end
from ledger.values.numbers import parse_whole, plainly

MOST_RUNS = 10_000_000
MOST_TEAMS = 500
MOST_MATCHES = 10**10  # in all runs together: a few minutes' work


def simulate(
    book: Book,
    *,
    competition: str | None = None,
    season: str | None = None,
    as_of: DateLike | None = None,
    runs: int = 10_000,
    seed: int = 0,
    top: int = 4,
    bottom: int = 3,
    rules: RulesLike | None = None,
) -> Simulation:
    """Play out the rest of a season many times. The same seed gives the same answer."""
    from ledger.forecast.simulate import RestOfSeason, score_slots, simulate

    day, runs = parse_day_or_end(as_of), parse_whole(runs, "runs", 1, MOST_RUNS)
    top, bottom = parse_whole(top, "top", 1), parse_whole(bottom, "bottom", 1)
    seed = parse_whole(seed, "seed")
    view_under(book, rules)
    span = choose_season(book, competition, season, day)
    so_far, title = whole_season(book, span, day), book.competitions.title(span.season.id)
    if not so_far.structure.tables or len(so_far.groups(1)) > 1:
        raise InvalidInput("not_a_league", season=title)
    field, played = so_far.field(stage := so_far.league_stage()), so_far.played(stage)
    teams, table_rules = field.teams, so_far.rules(stage)
    if not 1 < len(teams) <= MOST_TEAMS:
        raise InvalidInput("too_many_to_simulate", season=title, teams=len(teams), limit=MOST_TEAMS)
    to_come, advice = _to_come(book, span, so_far, stage)
    if len(to_come) * runs > MOST_MATCHES:
        raise InvalidInput("too_many_runs", field="runs", limit=MOST_MATCHES)

    known = Forecaster(book, day)
    unplayed = (fact._replace(home_score=None, away_score=None, shootout=None) for fact in to_come)
    outcomes = [fact.outcome(book.type_names) for fact in unplayed]
    replay = known.replay_for(to_come[0]) if to_come else known.replay
    if outcomes and terms_of(replay.rules, outcomes[0]).league:
        replay.begin_season(span.season.id, teams)
    totals = totals_of(field, results_of(played, teams), table_rules)
    if not to_come:  # then the table has the last word, rulings and all
        lines = {line.team: line.position for line in so_far.table(stage)}
        totals = totals._replace(group=list(map(lines.__getitem__, teams)))
    results = results_of([*played, *to_come], teams)
    rest = RestOfSeason(results, outcomes, totals, replay.only(teams), known.has_goals)
    slots, progress = score_slots(known.scores), partial(book.progress, Message("busy_simulating"))
    points, chances = simulate(rest, table_rules, known.link, slots, runs, seed, progress)

    top, bottom = min(top, len(teams)), min(bottom, len(teams))
    names = map(book.teams.names.__getitem__, teams)
    rows = [
        Outlook(team, plainly(now), expected, row[0], sum(row[:top]), sum(row[-bottom:]), row)
        for team, now, expected, row in zip(names, totals.points, points.tolist(), chances.tolist())
    ]
    rows.sort(key=lambda row: sum(place * chance for place, chance in enumerate(row.positions)))
    code = "simulation_title" if to_come else "finished_title"
    heading = Message(code, season=title, number=len(to_come), runs=runs)
    return Simulation(rows, str(heading), top, bottom, advice)


def _to_come(
    book: Book, span: Span, season: SeasonSoFar, stage: int
) -> tuple[list[Fact], list[Message]]:
    """The stage's fixtures, and the meetings that its structure calls for besides."""
    structure, advice = season.structure, list(things_to_settle(book, span, season))
    if season.carries(stage + 1):
        advice.append(Message("simulated_to_the_split", stage=structure.stage(stage).name))
    if season.is_cut_short(stage):
        return [], advice
    fixtures, whole = season.to_come(stage), SeasonSoFar(season.stored)
    # Where the structure is only inferred, a list of fixtures says more than it does.
    if whole.is_complete(stage) or (whole.to_come(stage) and not span.season.stated):
        return fixtures, advice
    shape, matches = structure.stage(stage), whole.meetings(stage)
    if shape.matches_each or not (structure.league or span.season.stated):
        raise InvalidInput("not_a_league", season=book.competitions.title(span.season.id))
    groups = (
        [t for t in its if t not in season.withdrawn] for its in season.groups(stage).values()
    )
    rounds = [pairs for its in groups for pairs in round_robin(its, shape.meetings)]
    like = (
        matches[-1]
        if matches
        else Fact(0, span.last, type_id=book.type_ids[book.rules.default_type])
    )
    assumed = [
        Fact(0, like.date, home_id=home, away_id=away, type_id=like.type_id)
        for pairs in still_to_meet(rounds, (match.teams for match in matches))
        for home, away in pairs
    ]
    advice.append(Message("meetings_assumed", number=len(assumed), structure=structure))
    return [*fixtures, *assumed], advice
