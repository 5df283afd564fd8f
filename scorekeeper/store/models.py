"""The tables. The schema itself is built by `migrations/`, and a test holds the two together."""

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import BigInteger, ForeignKey, Index, MetaData, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        }
    )


db = SQLAlchemy(model_class=Base)


class CrewRow(Base):
    __tablename__ = "crew"
    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(server_default="")  # Empty until a host names it.


class SeasonRow(Base):
    """It holds the crew's nights that started from `starts_at` until before `closed_at`."""

    __tablename__ = "season"
    crew_id: Mapped[str] = mapped_column(ForeignKey("crew.id"), primary_key=True)
    starts_at: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    closed_at: Mapped[int | None] = mapped_column(BigInteger)
    name: Mapped[str]


class MoveRow(Base):
    """A night's move between crews: asked for, or made and able to be taken back."""

    __tablename__ = "move"
    night_id: Mapped[str] = mapped_column(ForeignKey("night.id"), primary_key=True)
    to_crew: Mapped[str] = mapped_column(ForeignKey("crew.id"), primary_key=True, index=True)
    from_crew: Mapped[str] = mapped_column(ForeignKey("crew.id"), index=True)
    brought: Mapped[str | None]  # As JSON, what came with the night. None while the move is only asked for.


class AliasRow(Base):
    """Two of a crew's players who are one person."""

    __tablename__ = "alias"
    crew_id: Mapped[str] = mapped_column(ForeignKey("crew.id"), primary_key=True)
    player: Mapped[str] = mapped_column(primary_key=True)
    same_as: Mapped[str]


class RuleSetRow(Base):
    """House rules that a crew keeps under a name."""

    __tablename__ = "rule_set"
    crew_id: Mapped[str] = mapped_column(ForeignKey("crew.id"), primary_key=True)
    name_key: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    settings: Mapped[str]  # JSON, as a stored night holds them.


class NightRow(Base):
    __tablename__ = "night"
    id: Mapped[str] = mapped_column(primary_key=True)
    crew_id: Mapped[str] = mapped_column(ForeignKey("crew.id"), index=True)
    key: Mapped[str] = mapped_column(index=True)
    started_at: Mapped[int] = mapped_column(BigInteger)
    board_address: Mapped[str] = mapped_column(default="")  # The address in the join code's QR code on the big screen.
    board_device: Mapped[str] = mapped_column(server_default="")  # The one screen that shows the join code, if any.
    next_night: Mapped[str] = mapped_column(server_default="")  # Where its table has carried on, if it has.


class EntryRow(Base):
    """`body` is the whole entry as JSON. The other columns repeat what queries need of it."""

    __tablename__ = "entry"
    __table_args__ = (UniqueConstraint("night_id", "phone", "tap"), Index(None, "night_id", "kind", "at"))
    night_id: Mapped[str] = mapped_column(ForeignKey("night.id"), primary_key=True)
    seq: Mapped[int] = mapped_column(primary_key=True)
    version: Mapped[int]
    kind: Mapped[str]
    at: Mapped[int] = mapped_column(BigInteger)
    phone: Mapped[str]
    tap: Mapped[str]
    body: Mapped[str]


class SummaryRow(Base):
    """Something worked out from a night's log, which can be worked out again."""

    __tablename__ = "summary"
    night_id: Mapped[str] = mapped_column(ForeignKey("night.id"), primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    basis: Mapped[str]
    body: Mapped[str]


class EchoRow(Base):
    """A tap that was accepted and changed nothing, kept so that its resend changes nothing either."""

    __tablename__ = "echo"
    night_id: Mapped[str] = mapped_column(ForeignKey("night.id"), primary_key=True)
    phone: Mapped[str] = mapped_column(primary_key=True)
    tap: Mapped[str] = mapped_column(primary_key=True)
    same_as: Mapped[int]


class CodeRow(Base):
    __tablename__ = "code"
    code: Mapped[str] = mapped_column(primary_key=True)
    scope: Mapped[str] = mapped_column(index=True)  # A night's id or a crew's.
    role: Mapped[str]


class RetiredCodeRow(Base):
    """A code that was replaced or switched off. It opens nothing, and is kept so that its holder can be told why."""

    __tablename__ = "retired_code"
    code: Mapped[str] = mapped_column(primary_key=True)
    scope: Mapped[str] = mapped_column(index=True)


class MemberRow(Base):
    __tablename__ = "member"
    scope: Mapped[str] = mapped_column(primary_key=True)
    device: Mapped[str] = mapped_column(primary_key=True, index=True)
    role: Mapped[str]
    kind: Mapped[str]  # "iPhone", "Android" and so on, to help a host tell devices apart.
    joined_at: Mapped[int] = mapped_column(BigInteger)
    who: Mapped[str] = mapped_column(server_default="")  # The player that the device said it is.
    invitation: Mapped[str] = mapped_column(server_default="")  # The crew's standing code that it came by, if it did.


class BarRow(Base):
    """A code that a removed device may have seen, and that no longer lets it in."""

    __tablename__ = "bar"
    device: Mapped[str] = mapped_column(primary_key=True)
    code: Mapped[str] = mapped_column(primary_key=True)
    scope: Mapped[str] = mapped_column(index=True)


class AttemptRow(Base):
    """Counts towards a rate limit. It is in the database so that every process enforces the same limit."""

    __tablename__ = "attempt"
    id: Mapped[int] = mapped_column(primary_key=True)
    bucket: Mapped[str] = mapped_column(index=True)
    expires_at: Mapped[int] = mapped_column(BigInteger, index=True)


class ServerKeyRow(Base):
    """A fingerprint of the secret key that the servers on this database share."""

    __tablename__ = "server_key"
    id: Mapped[int] = mapped_column(primary_key=True)
    fingerprint: Mapped[str]
