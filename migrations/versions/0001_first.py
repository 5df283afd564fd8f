"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table("crew", sa.Column("id", sa.Text, primary_key=True))
    op.create_table(
        "alias",
        sa.Column("crew_id", sa.Text, sa.ForeignKey("crew.id"), primary_key=True),
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("same_as", sa.Text, nullable=False),
    )
    op.create_table(
        "night",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("crew_id", sa.Text, sa.ForeignKey("crew.id"), nullable=False, index=True),
        sa.Column("key", sa.Text, nullable=False, index=True),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("board_address", sa.Text, nullable=False),
    )
    op.create_table(
        "entry",
        sa.Column("night_id", sa.Text, sa.ForeignKey("night.id"), primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("phone", sa.Text, nullable=False),
        sa.Column("tap", sa.Text, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.UniqueConstraint("night_id", "phone", "tap"),
        sa.Index("ix_entry_night_id_kind_at", "night_id", "kind", "at"),
    )
    op.create_table(
        "echo",
        sa.Column("night_id", sa.Text, sa.ForeignKey("night.id"), primary_key=True),
        sa.Column("phone", sa.Text, primary_key=True),
        sa.Column("tap", sa.Text, primary_key=True),
        sa.Column("same_as", sa.Integer, nullable=False),
    )
    op.create_table(
        "code",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("scope", sa.Text, nullable=False, index=True),
        sa.Column("role", sa.Text, nullable=False),
    )
    op.create_table(
        "member",
        sa.Column("scope", sa.Text, primary_key=True),
        sa.Column("device", sa.Text, primary_key=True, index=True),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("joined_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "attempt",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("bucket", sa.Text, nullable=False, index=True),
        sa.Column("expires_at", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "server_key",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("fingerprint", sa.Text, nullable=False),
    )
