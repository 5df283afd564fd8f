"""A table carrying on: which night follows which, and the devices that go along."""

from sqlalchemy import ColumnElement, Connection, select, true, update

from . import access
from .access import Device
from .database import Database
from .models import BarRow, CodeRow, MemberRow, NightRow


def night_after(database: Database, night: str) -> str:
    """Empty unless this night's table has carried on."""
    found = database.rows(select(NightRow.next_night).where(NightRow.id == night))
    return found[0].next_night if found else ""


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
    _bring(connection, previous, night, true())
    picked = select(NightRow.board_device, NightRow.board_address).where(NightRow.id == previous)
    if (screen := connection.execute(picked).one()).board_device:
        access.show_join_code(connection, night, *screen)


def bring_the_invited(connection: Connection, previous: str, night: str, players_since: int) -> None:
    """Those who came by the crew's standing invitation as it is now: every screen, and players who just arrived."""
    is_invited = MemberRow.invitation.in_(select(CodeRow.code).where(CodeRow.scope.in_(access.crews_of([night]))))
    is_in_the_room = (MemberRow.role == "watcher") | (MemberRow.joined_at >= players_since)
    _bring(connection, previous, night, is_invited & is_in_the_room)


def _bring(connection: Connection, previous: str, night: str, which: ColumnElement[bool]) -> None:
    removed = select(BarRow.device).where(BarRow.scope == previous)
    going = select(MemberRow).where(MemberRow.scope == previous, MemberRow.device.not_in(removed), which)
    for member in connection.execute(going).all():
        device = Device(member.device, member.kind, member.who)
        access.grant(connection, night, device, member.role, member.joined_at, member.invitation)
