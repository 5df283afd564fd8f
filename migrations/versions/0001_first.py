"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table("crew", sa.Column("id", sa.String, primary_key=True))
    op.create_table(
        "alias",
        sa.Column("crew_id", sa.String, sa.ForeignKey("crew.id"), primary_key=True),
        sa.Column("player", sa.String, primary_key=True),
        sa.Column("same_as", sa.String, nullable=False),
    )
    op.create_table(
        "night",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("crew_id", sa.String, sa.ForeignKey("crew.id"), nullable=False, index=True),
        sa.Column("key", sa.String, nullable=False, index=True),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("board_address", sa.String, nullable=False),
    )
    op.create_table(
        "entry",
        sa.Column("night_id", sa.String, sa.ForeignKey("night.id"), primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("phone", sa.String, nullable=False),
        sa.Column("tap", sa.String, nullable=False),
        sa.Column("body", sa.String, nullable=False),
        sa.UniqueConstraint("night_id", "phone", "tap"),
        sa.Index("ix_entry_night_id_kind_at", "night_id", "kind", "at"),
    )
    op.create_table(
        "echo",
        sa.Column("night_id", sa.String, sa.ForeignKey("night.id"), primary_key=True),
        sa.Column("phone", sa.String, primary_key=True),
        sa.Column("tap", sa.String, primary_key=True),
        sa.Column("same_as", sa.Integer, nullable=False),
    )
    op.create_table(
        "code",
        sa.Column("code", sa.String, primary_key=True),
        sa.Column("scope", sa.String, nullable=False, index=True),
        sa.Column("role", sa.String, nullable=False),
    )
    op.create_table(
        "member",
        sa.Column("scope", sa.String, primary_key=True),
        sa.Column("device", sa.String, primary_key=True, index=True),
        sa.Column("role", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("joined_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "attempt",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("bucket", sa.String, nullable=False, index=True),
        sa.Column("expires_at", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "server_key",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("fingerprint", sa.String, nullable=False),
    )
