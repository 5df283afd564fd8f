"""The second schema."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _upgrade_access()
    _add_ways_back()
    _add_crew_records()
    _add_rule_sets()


def _upgrade_access() -> None:
    op.add_column("night", sa.Column("board_device", sa.String, nullable=False, server_default=""))
    op.execute("UPDATE night SET board_address = ''")  # No host has picked a screen for the join code yet.
    op.add_column("member", sa.Column("who", sa.String, nullable=False, server_default=""))
    op.create_table(
        "bar",
        sa.Column("device", sa.String, primary_key=True),
        sa.Column("code", sa.String, primary_key=True),
        sa.Column("scope", sa.String, nullable=False, index=True),
    )


def _add_crew_records() -> None:
    op.add_column("crew", sa.Column("name", sa.String, nullable=False, server_default=""))
    op.create_table(
        "season",
        sa.Column("crew_id", sa.String, sa.ForeignKey("crew.id"), primary_key=True),
        sa.Column("starts_at", sa.BigInteger, primary_key=True),
        sa.Column("closed_at", sa.BigInteger),
        sa.Column("name", sa.String, nullable=False),
    )
    op.create_table(
        "move",
        sa.Column("night_id", sa.String, sa.ForeignKey("night.id"), primary_key=True),
        sa.Column("to_crew", sa.String, sa.ForeignKey("crew.id"), primary_key=True, index=True),
        sa.Column("from_crew", sa.String, sa.ForeignKey("crew.id"), nullable=False, index=True),
        sa.Column("brought", sa.String),
    )
    op.create_table(
        "summary",
        sa.Column("night_id", sa.String, sa.ForeignKey("night.id"), primary_key=True),
        sa.Column("kind", sa.String, primary_key=True),
        sa.Column("basis", sa.String, nullable=False),
        sa.Column("body", sa.String, nullable=False),
    )


def _add_ways_back() -> None:
    op.add_column("night", sa.Column("next_night", sa.String, nullable=False, server_default=""))
    op.add_column("member", sa.Column("invitation", sa.String, nullable=False, server_default=""))
    op.create_table(
        "retired_code",
        sa.Column("code", sa.String, primary_key=True),
        sa.Column("scope", sa.String, nullable=False, index=True),
    )


def _add_rule_sets() -> None:
    op.create_table(
        "rule_set",
        sa.Column("crew_id", sa.String, sa.ForeignKey("crew.id"), primary_key=True),
        sa.Column("name_key", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("settings", sa.String, nullable=False),
    )
