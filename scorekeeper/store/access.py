"""Codes, the devices that have used them, and rate limits."""

import re
import secrets
import unicodedata
from collections.abc import Collection
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote

from sqlalchemy import ColumnElement, Connection, Select, bindparam, case, delete, func, insert, select, update

from .database import Database
from .models import AttemptRow, BarRow, Base, CodeRow, CrewRow, EntryRow, MemberRow, NightRow, RetiredCodeRow

Role = Literal["watcher", "follower", "player", "host"]
RANK: dict[str, int] = {"watcher": 1, "follower": 1, "player": 2, "host": 3}
NIGHT_ROLES: tuple[Role, ...] = ("player", "watcher")  # A crew's codes for these are its standing invitation.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # No 0, O, 1, I or L.
CODE_LENGTH = {"watcher": 8, "player": 8, "follower": 24, "host": 24}
_CODE_IN_A_LINK = re.compile(r".*/join/(\w+)", re.IGNORECASE | re.DOTALL)


class Device(NamedTuple):
    id: str
    kind: str = ""
    who: str = ""


class Code(NamedTuple):
    """What a code opens."""

    scope: str
    role: Role
    text: str
    is_standing: bool  # It is a crew's, and opens whichever of its nights is running.


class Member(NamedTuple):
    device: str
    role: Role
    kind: str
    who: str
    joined_at: int
    invitation: str = ""  # The standing code that it came by, if it did.


class Admission(NamedTuple):
    """All that the gate needs to know about one device and one night."""

    crew_id: str
    board_address: str  # Empty unless this device is the screen that shows the join code.
    next_night: str
    head: int
    last_tap: str
    night_role: Role | None
    crew_role: Role | None

    @property
    def role(self) -> Role | None:
        return "host" if self.crew_role == "host" else self.night_role or self.crew_role


_night, _entry, _member = (Base.metadata.tables[row.__tablename__] for row in (NightRow, EntryRow, MemberRow))
_role = select(_member.c.role).where(_member.c.device == bindparam("device"))
# For a query on the night table: its last entry's sequence number and tap.
END_OF_LOG = [
    select(column).where(_entry.c.night_id == _night.c.id).order_by(_entry.c.seq.desc()).limit(1).scalar_subquery()
    for column in (_entry.c.seq, _entry.c.tap)
]
_ADMISSION = select(
    _night.c.crew_id,
    case((_night.c.board_device == bindparam("device"), _night.c.board_address), else_=""),
    _night.c.next_night,
    *END_OF_LOG,
    _role.where(_member.c.scope == _night.c.id).scalar_subquery(),
    _role.where(_member.c.scope == _night.c.crew_id).scalar_subquery(),
).where(_night.c.id == bindparam("night"))
_ROLE = _role.where(_member.c.scope == bindparam("scope"))


def random_text(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def admission(database: Database, night: str, device: str) -> Admission | None:
    found = database.quick_rows(_ADMISSION, {"night": night, "device": device})
    return Admission(*found[0]) if found else None


def role_in(database: Database, scope: str, device: str) -> Role | None:
    found = database.rows(_ROLE, {"scope": scope, "device": device})
    return found[0][0] if found else None


def issue_codes(connection: Connection, scope: str, *roles: Role) -> None:
    """Make new codes in place of any old ones. The devices that came in by those stay in."""
    retire_codes(connection, scope, *roles)
    if "player" in roles:
        hide_join_code(connection, scope)  # Whoever the old code was replaced to keep out may be facing that screen.
    codes = [{"code": random_text(CODE_LENGTH[role]), "scope": scope, "role": role} for role in roles]
    connection.execute(insert(CodeRow), codes)


def retire_codes(connection: Connection, scope: str, *roles: Role) -> None:
    old = (CodeRow.scope == scope) & CodeRow.role.in_(roles)
    retired = connection.scalars(delete(CodeRow).where(old).returning(CodeRow.code)).all()
    for code in retired:
        connection.execute(insert(RetiredCodeRow).values(code=code, scope=scope))


def is_retired(database: Database, code: str) -> bool:
    return bool(database.rows(select(RetiredCodeRow.code).where(RetiredCodeRow.code == code)))


def codes(database: Database, scope: str) -> dict[str, str]:
    """By role."""
    return dict(database.rows(select(CodeRow.role, CodeRow.code).where(CodeRow.scope == scope)))


def has_code(connection: Connection, scope: str, role: Role) -> bool:
    return connection.scalar(select(CodeRow.code).where(CodeRow.scope == scope, CodeRow.role == role)) is not None


def read_code(typed: str) -> str:
    """The code in a pasted link, or one typed in any case and with any spaces or dashes."""
    text = unicodedata.normalize("NFKC", unquote(typed))
    if in_a_link := _CODE_IN_A_LINK.match(text):
        text = in_a_link[1]
    return "".join(filter(str.isalnum, text)).upper()


def look_up(database: Database, typed: str) -> Code | None:
    is_standing = CodeRow.role.in_(NIGHT_ROLES) & CodeRow.scope.in_(select(CrewRow.id))
    listed = select(CodeRow.scope, CodeRow.role, CodeRow.code, is_standing)
    found = database.rows(listed.where(CodeRow.code == read_code(typed)))
    return Code(*found[0]) if found else None


def show_join_code(connection: Connection, night: str, device: str, address: str) -> None:
    connection.execute(update(NightRow).where(NightRow.id == night).values(board_device=device, board_address=address))


def hide_join_code(connection: Connection, night: str) -> None:
    show_join_code(connection, night, device="", address="")


def board_device(database: Database, night: str) -> str:
    found = database.rows(select(NightRow.board_device).where(NightRow.id == night))
    return found[0].board_device if found else ""


def grant(connection: Connection, scope: str, device: Device, role: Role, now: int, invitation: str = "") -> None:
    """Give a device a role, unless it holds a higher one. A removed device that is let back in is barred no more."""
    held = connection.scalar(_ROLE, {"scope": scope, "device": device.id})
    if held is None or RANK[held] < RANK[role]:
        connection.execute(delete(BarRow).where(BarRow.scope == scope, BarRow.device == device.id))
        connection.execute(delete(MemberRow).where(MemberRow.scope == scope, MemberRow.device == device.id))
        member = Member(device.id, role, device.kind, device.who, now, invitation)
        connection.execute(insert(MemberRow).values(scope=scope, **member._asdict()))
    elif invitation and held == role:
        its_own = (MemberRow.scope == scope) & (MemberRow.device == device.id)
        connection.execute(update(MemberRow).where(its_own).values(invitation=invitation))


def crews_of(nights: Collection[str]) -> Select[Any]:
    return select(NightRow.crew_id).where(NightRow.id.in_(nights))


def _replace_invitations_of(connection: Connection, scopes: Collection[str], members: ColumnElement[bool]) -> None:
    """One that belongs to the crew that a night has moved from is left alone."""
    used = CodeRow.code.in_(select(MemberRow.invitation).where(members)) & CodeRow.scope.in_(crews_of(scopes))
    for code in connection.execute(select(CodeRow.scope, CodeRow.role).where(used)).all():
        issue_codes(connection, code.scope, code.role)


def _bar(connection: Connection, scopes: Collection[str], device: str) -> None:
    """From these scopes' codes, and from the standing invitation that also opens the nights among them."""
    seen = dict(connection.execute(select(CodeRow.code, CodeRow.scope).where(CodeRow.scope.in_(scopes))).all())
    standing = select(CodeRow.code, NightRow.id).join(NightRow, NightRow.crew_id == CodeRow.scope)
    standing = standing.where(NightRow.id.in_(scopes), CodeRow.role.in_(NIGHT_ROLES)).order_by(NightRow.started_at)
    seen |= dict(connection.execute(standing).all())
    connection.execute(delete(BarRow).where(BarRow.device == device, BarRow.scope.in_(scopes) | BarRow.code.in_(seen)))
    for code, scope in seen.items():
        connection.execute(insert(BarRow).values(device=device, code=code, scope=scope))


def expel(connection: Connection, scopes: Collection[str], device: str) -> None:
    """Put a device out, replace the codes that it came by, and bar it from the others, which it may have seen."""
    its_own = MemberRow.scope.in_(scopes) & (MemberRow.device == device)
    came_by = connection.execute(select(MemberRow.scope, MemberRow.role).where(its_own)).all()
    _bar(connection, scopes, device)
    _replace_invitations_of(connection, scopes, its_own)
    connection.execute(delete(MemberRow).where(its_own))
    for member in came_by:
        issue_codes(connection, member.scope, member.role)
    showing_the_code = select(NightRow.id).where(NightRow.id.in_(scopes), NightRow.board_device == device)
    for night in connection.scalars(showing_the_code).all():
        issue_codes(connection, night, "player")


def is_barred(database: Database, device: str, code: str) -> bool:
    return bool(database.rows(select(BarRow.code).where(BarRow.device == device, BarRow.code == code)))


def sign_out(connection: Connection, scopes: Collection[str], keeping: str) -> None:
    """Put every device but one out, and replace every code."""
    others = MemberRow.scope.in_(scopes) & (MemberRow.device != keeping)
    _replace_invitations_of(connection, scopes, others)
    connection.execute(delete(MemberRow).where(others))
    for code in connection.execute(select(CodeRow.scope, CodeRow.role).where(CodeRow.scope.in_(scopes))).all():
        issue_codes(connection, code.scope, code.role)


def hand_on_bars(connection: Connection, night: str, heir: str) -> None:
    """For a night that is being deleted, so that the devices which were removed from it stay out."""
    connection.execute(update(BarRow).where(BarRow.scope == night).values(scope=heir))


def drop_scope(connection: Connection, scope: str) -> None:
    """Forget the codes and devices of a night or crew that is being deleted."""
    for table in (CodeRow, RetiredCodeRow, MemberRow, BarRow):
        connection.execute(delete(table).where(table.scope == scope))


def set_who(database: Database, device: str, who: str) -> None:
    with database.transaction() as connection:
        connection.execute(update(MemberRow).where(MemberRow.device == device).values(who=who))


def members(database: Database, *scopes: str) -> list[Member]:
    """In the order in which they came."""
    listed = select(*(_member.c[name] for name in Member._fields)).where(_member.c.scope.in_(scopes))
    return [Member(*row) for row in database.rows(listed.order_by(_member.c.joined_at))]


def roles_of(database: Database, device: str) -> dict[str, Role]:
    """By scope."""
    return dict(database.rows(select(MemberRow.scope, MemberRow.role).where(MemberRow.device == device)))


def hosted_by(database: Database, device: str) -> list[str]:
    return [scope for scope, role in roles_of(database, device).items() if role == "host"]


def attempts(database: Database, bucket: str, now: int, latest: int) -> int:
    """How many will expire after `now` and no later than `latest`."""
    counting = select(func.count()).where(AttemptRow.bucket == bucket, AttemptRow.expires_at.between(now + 1, latest))
    return int(database.rows(counting)[0][0])


def count_attempt(database: Database, bucket: str, now: int, expires_at: int) -> None:
    with database.transaction() as connection:
        connection.execute(delete(AttemptRow).where(AttemptRow.expires_at <= now))
        connection.execute(insert(AttemptRow).values(bucket=bucket, expires_at=expires_at))
