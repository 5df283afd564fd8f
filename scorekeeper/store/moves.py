"""Nights that have moved between crews, or been asked to, and what it takes to move them back."""

from collections.abc import Collection
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, delete, insert, select, update

from . import access, directory, rule_sets
from .access import RANK, Device, Role
from .database import Database, Taken
from .models import BarRow, MemberRow, MoveRow, NightRow


class Move(NamedTuple):
    night_id: str
    from_crew: str
    to_crew: str
    is_made: bool = False  # Otherwise it has only been asked for.


class _Brought(msgspec.Struct):
    devices: list[str]
    rule_sets: list[str]


def concerning(database: Database, crews: Collection[str]) -> list[Move]:
    """The requests that can be agreed to and the moves that can be taken back, newest night first."""
    is_made = MoveRow.brought.is_not(None)
    listed = select(MoveRow.night_id, MoveRow.from_crew, MoveRow.to_crew, is_made).join(NightRow)
    listed = listed.where(MoveRow.from_crew.in_(crews) | MoveRow.to_crew.in_(crews))
    listed = listed.where(~is_made | (NightRow.crew_id == MoveRow.to_crew))
    return [Move(*row) for row in database.rows(listed.order_by(NightRow.started_at.desc()))]


def ask(connection: Connection, move: Move) -> None:
    _record(connection, move, None)


def forget(connection: Connection, move: Move) -> None:
    connection.execute(delete(MoveRow).where(MoveRow.night_id == move.night_id, MoveRow.to_crew == move.to_crew))


def make(connection: Connection, move: Move) -> None:
    """The crew that the night leaves is kept, even if it is now empty, so that the night can come back to it."""
    _put(connection, move.night_id, move.from_crew, move.to_crew)
    copied = rule_sets.take_in(connection, move.to_crew, rule_sets.of(connection, move.from_crew))
    brought = _Brought(_keep_access(connection, move), copied)
    _record(connection, move, msgspec.json.encode(brought).decode())


def take_back(connection: Connection, move: Move) -> None:
    _put(connection, move.night_id, move.to_crew, move.from_crew)
    stored = select(MoveRow.brought).where(MoveRow.night_id == move.night_id, MoveRow.to_crew == move.to_crew)
    brought = msgspec.json.decode(connection.execute(stored).scalar_one() or "", type=_Brought)
    followers = select(MemberRow.device).where(MemberRow.scope == move.from_crew, MemberRow.role == "follower")
    has_joined_since = (MemberRow.role == "player") & MemberRow.device.in_(connection.scalars(followers).all())
    came_with_it = (MemberRow.scope == move.night_id) & MemberRow.device.in_(brought.devices)
    connection.execute(delete(MemberRow).where(came_with_it, ~has_joined_since))
    originals = {kept.settings for kept in rule_sets.of(connection, move.from_crew)}
    for kept in rule_sets.of(connection, move.to_crew):
        if kept.name in brought.rule_sets and kept.settings in originals:
            rule_sets.remove(connection, move.to_crew, kept.name)
    _keep_access(connection, Move(move.night_id, move.to_crew, move.from_crew))
    forget(connection, move)
    directory.drop_if_empty(connection, move.to_crew)


def _put(connection: Connection, night: str, from_crew: str, to_crew: str) -> None:
    """Raises Taken if the night has gone elsewhere in the meantime. Other crews' requests for it lapse."""
    moving = update(NightRow).where(NightRow.id == night, NightRow.crew_id == from_crew).values(crew_id=to_crew)
    if not connection.execute(moving).rowcount:
        raise Taken
    connection.execute(delete(MoveRow).where(MoveRow.night_id == night, MoveRow.brought.is_(None)))


def _record(connection: Connection, move: Move, brought: str | None) -> None:
    forget(connection, move)
    row = {"night_id": move.night_id, "from_crew": move.from_crew, "to_crew": move.to_crew, "brought": brought}
    connection.execute(insert(MoveRow).values(row))


def _keep_access(connection: Connection, move: Move) -> list[str]:
    """Those who reached the night through its crew get a role in the night itself. Returns who had none before."""

    def members(scope: str) -> dict[str, Role]:
        listed = select(MemberRow.device, MemberRow.role).where(MemberRow.scope == scope)
        return dict(connection.execute(listed).all())  # type: ignore[arg-type]

    in_the_night, in_the_new_crew = members(move.night_id), members(move.to_crew)
    removed = set(connection.scalars(select(BarRow.device).where(BarRow.scope == move.night_id)))
    let_in = []
    for member in connection.execute(select(MemberRow).where(MemberRow.scope == move.from_crew)).all():
        role_there = in_the_new_crew.get(member.device)
        if member.device in removed or (role_there and RANK[role_there] >= RANK[member.role]):
            continue
        role: Role = "player" if member.role == "host" else "watcher"
        access.grant(connection, move.night_id, Device(member.device, member.kind, member.who), role, member.joined_at)
        if member.device not in in_the_night:
            let_in.append(member.device)
    return let_in
