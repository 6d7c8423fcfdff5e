"""A page's model, as HTML. Where each page lives is for the caller to say."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ledger.present import figures, words
from ledger.present.site.curve import curve_of
from ledger.present.site.plain_rules import in_plain_words
from ledger.services import pages

TEMPLATES = Path(__file__).parent / "templates"

_TEMPLATE_OF = {
    pages.FrontPage: "index.html",
    pages.CompetitionsPage: "competitions.html",
    pages.TeamsPage: "teams.html",
    pages.RulesPage: "rules.html",
    pages.TeamPage: "team.html",
    pages.SeasonPage: "season.html",
}
_FIGURES = "points signed difference movement percent remarks home_change away_change"


class Address(NamedTuple):
    """Somewhere on the site: one of its fixed files, or the page of a team or a season."""

    kind: Literal["file", "teams", "seasons"]
    name: str
    id: int = 0

    @classmethod
    def of_season(cls, season: pages.SeasonName) -> "Address":
        return cls("seasons", f"{season.competition} {season.label}", season.id)


class Renderer:
    def __init__(self, masthead: pages.Masthead, url: Callable[[Address], str]) -> None:
        @cache
        def team_url(team: str) -> str:
            team = team if team in masthead.team_ids else masthead.names_now[team]
            return url(Address("teams", team, masthead.team_ids[team]))

        self._teams, self._team_url = masthead.team_ids, team_url
        self._environment = environment = Environment(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            undefined=StrictUndefined,
            auto_reload=False,
        )
        link = Markup('<a href="{}"><bdi>{}</bdi></a>')
        environment.globals |= {"masthead": masthead}
        environment.filters |= {name: getattr(figures, name) for name in _FIGURES.split()}
        # The same teams, days and results recur in a hundred thousand rows; each is made once.
        environment.filters |= {
            "link": cache(lambda team: link.format(team_url(team), team)),
            "day": cache(lambda day: Markup(day.isoformat())),
            "result_cells": cache(lambda *result: parts.result_cells(*result)),
            "url": cache(lambda name: url(Address("file", name))),
            "season_url": lambda season: url(Address.of_season(season)),
            "group_title": words.group_title,
            "rule_change_text": words.rule_change_text,
            "slot_text": words.slot_text,
            "curve": curve_of,
            "in_plain_words": in_plain_words,
        }
        parts: Any = environment.get_template("parts.html").module

    def render(self, page: pages.Page) -> str:
        return self._environment.get_template(_TEMPLATE_OF[type(page)]).render(page._asdict())

    def search_index(self) -> str:
        return (
            f"const TEAMS = {json.dumps([(team, self._team_url(team)) for team in self._teams])};\n"
        )
