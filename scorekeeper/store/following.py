"""A table carrying on: which night follows which, and the devices that go along."""

from sqlalchemy import ColumnElement, Connection, select, update

from . import access
from .access import Device
from .database import Database
from .models import CodeRow, MemberRow, NightRow


def is_followed(database: Database, night: str) -> bool:
    return bool(database.rows(select(NightRow.id).where(NightRow.id == night, NightRow.next_night != "")))


def left_with_invited(database: Database, crew: str) -> list[str]:
    """The crew's nights that lead nowhere yet, and hold a device that came by its standing invitation."""
    standing = select(CodeRow.code).where(CodeRow.scope == crew)
    invited = select(MemberRow.scope).where(MemberRow.scope == NightRow.id, MemberRow.invitation.in_(standing))
    listed = select(NightRow.id).where(NightRow.crew_id == crew, NightRow.next_night == "", invited.exists())
    return [night for (night,) in database.rows(listed)]


def link(connection: Connection, previous: str, night: str) -> bool:
    """Say where a table has carried on, unless that has been said already. Its earlier nights lead there too."""
    unfollowed = update(NightRow).where(NightRow.id == previous, NightRow.next_night == "")
    if not connection.execute(unfollowed.values(next_night=night)).rowcount:
        return False
    connection.execute(update(NightRow).where(NightRow.next_night == previous).values(next_night=night))
    return True


def bring_everyone(connection: Connection, previous: str, night: str) -> None:
    """In the same roles, and with the join code on the same screen."""
    _bring(connection, night, MemberRow.scope == previous)
    picked = select(NightRow.board_device, NightRow.board_address).where(NightRow.id == previous)
    access.show_join_code(connection, night, *connection.execute(picked).one())


def bring_the_invited(connection: Connection, previous: str, night: str, players_since: int) -> None:
    """Those who came by a standing invitation that still stands: every screen, and players who have just arrived."""
    is_invited = (MemberRow.scope == previous) & MemberRow.invitation.in_(select(CodeRow.code))
    _bring(connection, night, is_invited & ((MemberRow.role == "watcher") | (MemberRow.joined_at >= players_since)))


def _bring(connection: Connection, night: str, which: ColumnElement[bool]) -> None:
    for member in connection.execute(select(MemberRow).where(which)).all():
        device = Device(member.device, member.kind, member.who)
        access.grant(connection, night, device, member.role, member.joined_at, member.invitation)
