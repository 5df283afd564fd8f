"""Codes, the devices that have used them, and rate limits."""

import secrets
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from .database import Database
from .models import AttemptRow, Base, CodeRow, EntryRow, MemberRow, NightRow

Role = Literal["watcher", "follower", "player", "host"]
RANK: dict[str, int] = {"watcher": 1, "follower": 1, "player": 2, "host": 3}
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # No 0, O, 1, I or L.
_CODE_LENGTH = {"watcher": 8, "player": 8, "follower": 24, "host": 24}


class Device(NamedTuple):
    id: str
    kind: str = ""


class Admission(NamedTuple):
    """All that the gate needs to know about one device and one night."""

    crew_id: str
    board_address: str
    head: int
    night_role: Role | None
    crew_role: Role | None


_night, _entry, _member = (Base.metadata.tables[row.__tablename__] for row in (NightRow, EntryRow, MemberRow))
_role = select(_member.c.role).where(_member.c.device == bindparam("device"))
_ADMISSION = select(
    _night.c.crew_id,
    _night.c.board_address,
    select(func.max(_entry.c.seq)).where(_entry.c.night_id == _night.c.id).scalar_subquery(),
    _role.where(_member.c.scope == _night.c.id).scalar_subquery(),
    _role.where(_member.c.scope == _night.c.crew_id).scalar_subquery(),
).where(_night.c.id == bindparam("night"))
_ROLE = _role.where(_member.c.scope == bindparam("scope"))


def random_text(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def admission(database: Database, night: str, device: str) -> Admission | None:
    found = database.rows(_ADMISSION, {"night": night, "device": device})
    return Admission(*found[0]) if found else None


def role_in(database: Database, scope: str, device: str) -> Role | None:
    found = database.rows(_ROLE, {"scope": scope, "device": device})
    return found[0][0] if found else None


def issue_codes(connection: Connection, scope: str, *roles: Role, keeping: str = "") -> None:
    """Make new codes, and shut out every device that came in by the old ones except `keeping`."""
    connection.execute(delete(CodeRow).where(CodeRow.scope == scope, CodeRow.role.in_(roles)))
    connection.execute(
        delete(MemberRow).where(MemberRow.scope == scope, MemberRow.role.in_(roles), MemberRow.device != keeping)
    )
    codes = [{"code": random_text(_CODE_LENGTH[role]), "scope": scope, "role": role} for role in roles]
    connection.execute(insert(CodeRow), codes)


def codes(database: Database, scope: str) -> dict[str, str]:
    """By role."""
    return dict(database.rows(select(CodeRow.role, CodeRow.code).where(CodeRow.scope == scope)))


def look_up(database: Database, typed: str) -> tuple[str, Role] | None:
    """The scope and role that a code opens, typed in any case and with any spaces or dashes."""
    code = "".join(filter(str.isalnum, typed)).upper()
    found = database.rows(select(CodeRow.scope, CodeRow.role).where(CodeRow.code == code))
    return (found[0].scope, found[0].role) if found else None


def grant(connection: Connection, scope: str, device: Device, role: Role, now: int) -> None:
    """Give a device a role, unless it holds a higher one."""
    held = connection.scalar(_ROLE, {"scope": scope, "device": device.id})
    if held is None or RANK[held] < RANK[role]:
        remove(connection, scope, device.id)
        values = {"scope": scope, "device": device.id, "role": role, "kind": device.kind, "joined_at": now}
        connection.execute(insert(MemberRow), values)


def remove(connection: Connection, scope: str, device: str) -> None:
    connection.execute(delete(MemberRow).where(MemberRow.scope == scope, MemberRow.device == device))


def members(database: Database, *scopes: str) -> Sequence[Any]:
    return database.rows(select(_member).where(_member.c.scope.in_(scopes)).order_by(_member.c.joined_at))


def roles_of(database: Database, device: str) -> dict[str, Role]:
    """By scope."""
    return dict(database.rows(select(MemberRow.scope, MemberRow.role).where(MemberRow.device == device)))


def attempts(database: Database, bucket: str, now: int) -> int:
    counting = select(func.count()).where(AttemptRow.bucket == bucket, AttemptRow.expires_at > now)
    return int(database.rows(counting)[0][0])


def count_attempt(database: Database, bucket: str, now: int, expires_at: int) -> None:
    with database.transaction() as connection:
        connection.execute(delete(AttemptRow).where(AttemptRow.expires_at <= now))
        connection.execute(insert(AttemptRow).values(bucket=bucket, expires_at=expires_at))
