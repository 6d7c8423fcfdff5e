"""Competitions as facts: structures, entrants, ties, statuses and the natures of match types.
With them come dated rules, releases, games without goals and remembered import options.

This changes the tables. It leaves `user_version` at 1, by which the program knows that it has
still to give each season its structure, as it would on entry, and to make the checkpoints again.
"""

import json
import re

import sqlalchemy as sa
from alembic import op
from sqlalchemy.schema import SchemaItem

revision = "0003"
down_revision = "0002"

NEW_RULES = [
    *(f"{name}_points INTEGER" for name in ("loss", "shootout_win", "shootout_loss")),
    "walkover TEXT",
    "promoted INTEGER",
    "relegated INTEGER",
]
NATURE = ("kind", "seasonal", "for_nations", "protected", "knockout")
NEW_COLUMNS = {
    "checkpoints": ["beliefs BLOB", "results BLOB"],
    "match_types": [
        "kind TEXT DEFAULT 'league' NOT NULL",
        *(f"{name} INTEGER DEFAULT 0 NOT NULL" for name in NATURE[1:]),
    ],
    "teams": ["ground TEXT"],
    "aliases": ["until TEXT"],
    "competitions": [*NEW_RULES, "structure TEXT", "league INTEGER"],
    "seasons": [
        *NEW_RULES,
        "structure TEXT",
        "stated INTEGER DEFAULT 0 NOT NULL",
        "opens TEXT",
        "inferred INTEGER DEFAULT 0 NOT NULL",
        "tier INTEGER",
        "league INTEGER DEFAULT 1 NOT NULL",
    ],
    "matches": [
        "stage INTEGER DEFAULT 1 NOT NULL",
        "tie INTEGER",
        "status TEXT CONSTRAINT ck_matches_status CHECK (status IS NULL OR "
        "(status IN ('postponed', 'abandoned', 'void', 'double-forfeit') AND home_score IS NULL))",
        *(f"{name} TEXT" for name in ("stage_name", "group_name", "venue", "void_score")),
        "no_goals INTEGER DEFAULT 0 NOT NULL",
    ],
    "dated_ratings": ["applies TEXT"],
    "changes": ["format TEXT DEFAULT '0002' NOT NULL", "author TEXT", "token TEXT"],
}

MATCH_DETAILS = """
CREATE VIEW match_details AS
SELECT m.id, m.date, nullif(m.time, '24:00') AS time, home.name AS home, away.name AS away,
       iif(no_goals, NULL, home_score) AS home_score, iif(no_goals, NULL, away_score) AS away_score,
       match_types.name AS type,
       nullif(competitions.name, '') AS competition, label AS season, round,
       neutral, m.knockout, extra_time,
       CASE shootout WHEN 'home' THEN home.name WHEN 'away' THEN away.name END AS shootout_winner,
       awarded, unrated, home_before AS home_rating_before, away_before AS away_rating_before,
       expected, home_after AS home_rating_after, away_after AS away_rating_after,
       coalesce(status, iif(home_score IS NULL, 'scheduled', iif(awarded, 'awarded', 'played')))
           AS status,
       iif(m.stage = 0 OR kind = 'friendly', NULL, iif(seasons.structure IS NULL, 'League',
           json_extract(seasons.structure, '$.stages[' || (m.stage - 1) || '].name'))) AS stage,
       (SELECT entrants.group_name FROM entrants
        WHERE entrants.season_id = m.season_id AND entrants.stage = m.stage
          AND team_id = home_id AND kind <> 'friendly') AS "group",
       venue, void_score,
       iif(no_goals, iif(home_score, 'home win', iif(away_score, 'away win', 'draw')), NULL)
           AS result
FROM matches AS m
JOIN teams AS home ON home.id = home_id
JOIN teams AS away ON away.id = away_id
JOIN match_types ON match_types.id = type_id
JOIN seasons ON seasons.id = season_id
JOIN competitions ON competitions.id = competition_id
LEFT JOIN match_ratings ON match_id = m.id
ORDER BY m.date, m.time, m.id"""

NEW_TYPE = """
INSERT OR IGNORE INTO match_types (name, weight)
SELECT 'confederation-qualifier', weight FROM match_types WHERE name = 'qualifier'"""

# What format 0002 read from a type's spelling.
NATIONS = (
    r"friendly-outside-window|nations-league-(group|finals)|(confederation-)?qualifier"
    r"|(confederation|world-cup)-(early|late)|minor-tournament(-outside-window)?"
)
FRIENDLY = (
    r"^friendly|\b(friendly|friendlies|freundschaft\w*|testspiel\w*|amistosos?|amical"
    r"|amichevol[ei])\b"
)
CUP = r"\b(cup|copa|coupe|coppa|ta[cç]a|trophy|shield|beker)\b|pokal\b"


def upgrade() -> None:
    # Columns are added in place: a rebuilt table would forget the ids that it has used.
    for table, columns in NEW_COLUMNS.items():
        for column in columns:
            op.execute(f"ALTER TABLE {table} ADD COLUMN {column}")
    _create_tables()
    op.execute(NEW_TYPE)
    _state_natures()
    _mark_releases()
    op.execute("DELETE FROM checkpoints")
    op.execute("DROP VIEW match_details")
    op.execute(MATCH_DETAILS)
    op.execute("PRAGMA user_version = 1")


def _create_tables() -> None:
    def columns(kind: type, names: str, nullable: bool = False) -> list[SchemaItem]:
        return [sa.Column(name, kind(), nullable=nullable) for name in names.split()]

    def create(table: str, links: str, *items: SchemaItem, **checks: str) -> None:
        keys = (
            sa.ForeignKeyConstraint([f"{to}_id"], [f"{to}s.id"], op.f(f"fk_{table}_{to}_id"))
            for to in links.split()
        )
        op.create_table(
            table,
            *columns(sa.Integer, " ".join(["id", *(f"{to}_id" for to in links.split())])),
            *items,
            sa.PrimaryKeyConstraint("id", name=op.f(f"pk_{table}")),
            *keys,
            *(sa.CheckConstraint(checks[name], op.f(f"ck_{table}_{name}")) for name in checks),
            sqlite_autoincrement=True,
        )
        if "season" in links:
            op.create_index(op.f(f"ix_{table}_season_id"), table, ["season_id"])

    points = "win_points draw_points loss_points shootout_win_points shootout_loss_points"
    create(
        "eras",
        "competition",
        *columns(sa.Integer, "first_year last_year"),
        *columns(sa.Integer, f"{points} promoted relegated", nullable=True),
        *columns(sa.Text, "tiebreak walkover", nullable=True),
        points="win_points >= 0 AND draw_points >= 0",
    )
    unique = sa.UniqueConstraint("header", name=op.f("uq_mappings_header"))
    create("mappings", "", *columns(sa.Text, "header value"), unique)
    unique = sa.UniqueConstraint("date", name=op.f("uq_rule_changes_date"))
    create("rule_changes", "", *columns(sa.Text, "date value"), unique, date="date IS date(date)")
    create(
        "former_pages",
        "",
        *columns(sa.Text, "kind name"),
        *columns(sa.Integer, "former_id heir_id"),
    )
    create(
        "links",
        "",
        *columns(sa.Text, "name digest competition_ids made"),
        *columns(sa.Text, "revoked", nullable=True),
    )
    op.create_index(op.f("ix_changes_token"), "changes", ["token"])
    create(
        "entrants",
        "season team",
        *columns(sa.Integer, "stage"),
        *columns(sa.Text, "group_name", nullable=True),
        *columns(sa.Integer, "seed", nullable=True),
    )
    create(
        "ties",
        "season",
        *columns(sa.Integer, "number legs drawn neutral filled"),
        *columns(sa.Text, "round home_slot away_slot time"),
        *columns(sa.Text, "date second_date venue", nullable=True),
    )
    create(
        "withdrawals",
        "season team",
        *columns(sa.Text, "date terms"),
        *columns(sa.Text, "reason", nullable=True),
        date="date IS date(date)",
        terms="terms IN ('expunge', 'keep', 'award')",
    )
    create(
        "rulings",
        "season team",
        *columns(sa.Integer, "number place"),
        *columns(sa.Text, "reason", nullable=True),
    )


def _state_natures() -> None:
    """For the types that are there, and for those that a redo would bring back."""
    run = op.get_bind().exec_driver_sql
    for (name,) in run("SELECT name FROM match_types").all():
        settings = ", ".join(f"{field} = ?" for field in NATURE)
        run(f"UPDATE match_types SET {settings} WHERE name = ?", (*_nature(name), name))
    deleted = "table_name = 'match_types' AND operation = 'delete'"
    for entry, text in run(f"SELECT id, data FROM change_entries WHERE {deleted}").all():
        data = json.loads(text)
        data |= zip(NATURE, zip(*map(_nature, data["name"])))
        run("UPDATE change_entries SET data = ? WHERE id = ?", (json.dumps(data), entry))


def _mark_releases() -> None:
    """The dated ratings that `team import` added, and those that a redo would bring back."""
    run, ids = op.get_bind().exec_driver_sql, set[int]()
    entries = "change_entries AS e JOIN changes AS c ON c.id = change_id"
    ours = f"FROM {entries} WHERE table_name = 'dated_ratings' AND operation ="
    for (text,) in run(f"SELECT data {ours} 'insert' AND action = 'team import'").all():
        for first, last in json.loads(text):
            run("UPDATE dated_ratings SET applies = date WHERE id BETWEEN ? AND ?", (first, last))
            ids.update(range(first, last + 1))
    for entry, text in run(f"SELECT e.id, data {ours} 'delete'").all():
        data = json.loads(text)
        data["applies"] = [day if i in ids else None for i, day in zip(data["id"], data["date"])]
        run("UPDATE change_entries SET data = ? WHERE id = ?", (json.dumps(data), entry))


def _nature(name: str) -> tuple[str, bool, bool, bool, bool]:
    for_nations = bool(re.fullmatch(NATIONS, name))
    kinds = {
        "friendly": re.search(FRIENDLY, name),
        "international": for_nations,
        "cup": re.search(CUP, name),
    }
    return (
        next((kind for kind, fits in kinds.items() if fits), "league"),
        not (for_nations or name == "cup" or name.startswith("friendly")),
        for_nations,
        name.startswith(("world-cup-", "confederation-", "nations-league-finals")),
        name in ("confederation-late", "world-cup-late"),
    )
