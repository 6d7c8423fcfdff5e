"""The facts, the log of changes and the rating history."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.execute("PRAGMA application_id = 0x4C4C4447")
    op.create_table(
        "changes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.Text(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("reverses_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["reverses_id"], ["changes.id"], name=op.f("fk_changes_reverses_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_changes")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "checkpoints",
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("state", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("date", name=op.f("pk_checkpoints")),
    )
    op.create_table(
        "competitions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("win_points", sa.Integer(), nullable=True),
        sa.Column("draw_points", sa.Integer(), nullable=True),
        sa.Column("tiebreak", sa.Text(), nullable=True),
        sa.Column("alias_keys", sa.Text(), server_default=sa.text("'[]'"), nullable=False),
        sa.CheckConstraint(
            "win_points >= 0 AND draw_points >= 0", name=op.f("ck_competitions_points")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_competitions")),
        sa.UniqueConstraint("key", name=op.f("uq_competitions_key")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "former_matches",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("home_key", sa.Text(), nullable=False),
        sa.Column("away_key", sa.Text(), nullable=False),
        sa.Column("home_score", sa.Integer(), nullable=True),
        sa.Column("away_score", sa.Integer(), nullable=True),
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.CheckConstraint("date IS date(date)", name=op.f("ck_former_matches_date")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_former_matches")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "match_types",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("weight", sa.Float(), nullable=False),
        sa.CheckConstraint("weight BETWEEN 0 AND 1e6", name=op.f("ck_match_types_weight")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_match_types")),
        sa.UniqueConstraint("name", name=op.f("uq_match_types_name")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "settings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_settings")),
        sa.UniqueConstraint("key", name=op.f("uq_settings_key")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "teams",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("start_rating", sa.Float(), nullable=True),
        sa.Column("group_name", sa.Text(), nullable=True),
        sa.CheckConstraint("name <> ''", name=op.f("ck_teams_name")),
        sa.CheckConstraint("abs(start_rating) <= 1e12", name=op.f("ck_teams_start_rating")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_teams")),
        sa.UniqueConstraint("key", name=op.f("uq_teams_key")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "aliases",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("team_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["team_id"], ["teams.id"], name=op.f("fk_aliases_team_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_aliases")),
        sa.UniqueConstraint("key", name=op.f("uq_aliases_key")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "change_entries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("change_id", sa.Integer(), nullable=False),
        sa.Column("table_name", sa.Text(), nullable=False),
        sa.Column("operation", sa.Text(), nullable=False),
        sa.Column("data", sa.Text(), nullable=False),
        sa.CheckConstraint(
            "operation IN ('insert', 'update', 'delete')", name=op.f("ck_change_entries_operation")
        ),
        sa.ForeignKeyConstraint(
            ["change_id"], ["changes.id"], name=op.f("fk_change_entries_change_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_change_entries")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_change_entries_change_id"), "change_entries", ["change_id"])
    op.create_table(
        "current_ratings",
        sa.Column("team_id", sa.Integer(), nullable=False),
        sa.Column("rating", sa.Float(), nullable=False),
        sa.Column("won", sa.Integer(), nullable=False),
        sa.Column("drawn", sa.Integer(), nullable=False),
        sa.Column("lost", sa.Integer(), nullable=False),
        sa.Column("guest", sa.Integer(), nullable=False),
        sa.Column("last_match", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["team_id"], ["teams.id"], name=op.f("fk_current_ratings_team_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("team_id", name=op.f("pk_current_ratings")),
    )
    op.create_table(
        "dated_ratings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("team_id", sa.Integer(), nullable=True),
        sa.Column("rating", sa.Float(), nullable=True),
        sa.Column("guest", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.CheckConstraint("abs(rating) <= 1e12", name=op.f("ck_dated_ratings_rating")),
        sa.CheckConstraint("date IS date(date)", name=op.f("ck_dated_ratings_date")),
        sa.CheckConstraint("guest IN (0, 1)", name=op.f("ck_dated_ratings_guest")),
        sa.ForeignKeyConstraint(["team_id"], ["teams.id"], name=op.f("fk_dated_ratings_team_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_dated_ratings")),
        sa.UniqueConstraint("date", "team_id", name=op.f("uq_dated_ratings_date")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "rating_steps",
        sa.Column("team_id", sa.Integer(), nullable=False),
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("match_id", sa.Integer(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("rating_before", sa.Float(), nullable=False),
        sa.Column("rating_after", sa.Float(), nullable=False),
        sa.ForeignKeyConstraint(
            ["team_id"], ["teams.id"], name=op.f("fk_rating_steps_team_id"), ondelete="CASCADE"
        ),
    )
    op.create_index(op.f("ix_rating_steps_date"), "rating_steps", ["date"])
    op.create_index(op.f("ix_rating_steps_team_id"), "rating_steps", ["team_id"])
    op.create_table(
        "seasons",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("competition_id", sa.Integer(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("win_points", sa.Integer(), nullable=True),
        sa.Column("draw_points", sa.Integer(), nullable=True),
        sa.Column("tiebreak", sa.Text(), nullable=True),
        sa.CheckConstraint("win_points >= 0 AND draw_points >= 0", name=op.f("ck_seasons_points")),
        sa.ForeignKeyConstraint(
            ["competition_id"], ["competitions.id"], name=op.f("fk_seasons_competition_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_seasons")),
        sa.UniqueConstraint("competition_id", "label", name=op.f("uq_seasons_competition_id")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "adjustments",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("team_id", sa.Integer(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.CheckConstraint("date IS date(date)", name=op.f("ck_adjustments_date")),
        sa.ForeignKeyConstraint(
            ["season_id"], ["seasons.id"], name=op.f("fk_adjustments_season_id")
        ),
        sa.ForeignKeyConstraint(["team_id"], ["teams.id"], name=op.f("fk_adjustments_team_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_adjustments")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "matches",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("time", sa.Text(), server_default=sa.text("'24:00'"), nullable=False),
        sa.Column("home_id", sa.Integer(), nullable=False),
        sa.Column("away_id", sa.Integer(), nullable=False),
        sa.Column("home_score", sa.Integer(), nullable=True),
        sa.Column("away_score", sa.Integer(), nullable=True),
        sa.Column("type_id", sa.Integer(), nullable=False),
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("round", sa.Text(), nullable=True),
        sa.Column("shootout", sa.Text(), nullable=True),
        sa.Column("neutral", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.Column("knockout", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.Column("extra_time", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.Column("awarded", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.Column("unrated", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.Column("corrected", sa.Text(), nullable=True),
        sa.CheckConstraint(
            "length(time) = 5 AND time BETWEEN '00:00' AND '24:00'", name=op.f("ck_matches_time")
        ),
        sa.CheckConstraint(
            "shootout IS NULL OR (shootout IN ('home', 'away') AND home_score IS NOT NULL)",
            name=op.f("ck_matches_shootout"),
        ),
        sa.CheckConstraint(
            "(home_score IS NULL) = (away_score IS NULL)", name=op.f("ck_matches_both_scores")
        ),
        sa.CheckConstraint(
            "(neutral | knockout | extra_time | awarded | unrated) IN (0, 1)",
            name=op.f("ck_matches_flags"),
        ),
        sa.CheckConstraint("date IS date(date)", name=op.f("ck_matches_date")),
        sa.CheckConstraint("home_id <> away_id", name=op.f("ck_matches_two_teams")),
        sa.CheckConstraint(
            "home_score BETWEEN 0 AND 999 AND away_score BETWEEN 0 AND 999",
            name=op.f("ck_matches_goals"),
        ),
        sa.ForeignKeyConstraint(["away_id"], ["teams.id"], name=op.f("fk_matches_away_id")),
        sa.ForeignKeyConstraint(["home_id"], ["teams.id"], name=op.f("fk_matches_home_id")),
        sa.ForeignKeyConstraint(["season_id"], ["seasons.id"], name=op.f("fk_matches_season_id")),
        sa.ForeignKeyConstraint(["type_id"], ["match_types.id"], name=op.f("fk_matches_type_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_matches")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_matches_date"), "matches", ["date", "time"])
    op.create_index(
        "ix_matches_fixtures",
        "matches",
        ["date", "time"],
        sqlite_where=sa.text("home_score IS NULL"),
    )
    op.create_index(op.f("ix_matches_season_id"), "matches", ["season_id", "date", "time"])
    op.create_table(
        "match_ratings",
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("home_before", sa.Float(), nullable=False),
        sa.Column("away_before", sa.Float(), nullable=False),
        sa.Column("expected", sa.Float(), nullable=False),
        sa.Column("home_after", sa.Float(), nullable=False),
        sa.Column("away_after", sa.Float(), nullable=False),
        sa.Column("home_previous", sa.Integer(), nullable=False),
        sa.Column("away_previous", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name=op.f("fk_match_ratings_match_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("match_id", name=op.f("pk_match_ratings")),
    )
