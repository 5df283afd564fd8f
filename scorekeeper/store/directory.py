"""Which nights and crews exist, and which belongs to which."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select, true, update

from . import access, rule_sets, seasons
from .database import Database
from .models import AliasRow, CrewRow, EchoRow, EntryRow, MoveRow, NightRow, SummaryRow


class Listing(NamedTuple):
    id: str
    crew_id: str
    head: int  # The last entry's sequence number,
    last_tap: str  # and its tap, which tells one log from another of the same length.
    started_at: int


def all_nights(database: Database) -> list[Listing]:
    return _listings(database, true())


def nights_in(database: Database, scopes: Collection[str]) -> list[Listing]:
    """The nights with these ids and those of the crews with these ids, oldest first."""
    return _listings(database, NightRow.id.in_(scopes) | NightRow.crew_id.in_(scopes))


def copies_of(database: Database, key: str) -> list[Listing]:
    return _listings(database, NightRow.key == key)


def _listings(database: Database, which: ColumnElement[bool]) -> list[Listing]:
    listed = select(NightRow.id, NightRow.crew_id, *access.END_OF_LOG, NightRow.started_at).where(which)
    listed = listed.order_by(NightRow.started_at, NightRow.id)
    return [Listing(*row) for row in database.rows(listed)]


def night_ids(connection: Connection, crew: str) -> set[str]:
    return set(connection.scalars(select(NightRow.id).where(NightRow.crew_id == crew)))


def count_copies(connection: Connection, key: str) -> int:
    return len(connection.scalars(select(NightRow.id).where(NightRow.key == key)).all())


def add_crew(connection: Connection, crew: str) -> None:
    connection.execute(insert(CrewRow).values(id=crew))
    access.issue_codes(connection, crew, "host", "follower")


def crew_name(database: Database, crew: str) -> str:
    """Empty until a host names it."""
    found = database.rows(select(CrewRow.name).where(CrewRow.id == crew))
    return found[0].name if found else ""


def name_crew(connection: Connection, crew: str, name: str) -> None:
    connection.execute(update(CrewRow).where(CrewRow.id == crew).values(name=name))


def add_night(connection: Connection, night: str, crew: str, key: str, started_at: int) -> None:
    connection.execute(insert(NightRow).values(id=night, crew_id=crew, key=key, started_at=started_at))
    access.issue_codes(connection, night, "player", "watcher")


def delete_night(connection: Connection, night: str, crew: str) -> None:
    connection.execute(delete(EntryRow).where(EntryRow.night_id == night))
    connection.execute(delete(EchoRow).where(EchoRow.night_id == night))
    connection.execute(delete(SummaryRow).where(SummaryRow.night_id == night))
    came_from = connection.scalars(delete(MoveRow).where(MoveRow.night_id == night).returning(MoveRow.from_crew)).all()
    connection.execute(delete(NightRow).where(NightRow.id == night))
    led_here = select(NightRow.id).where(NightRow.next_night == night).order_by(NightRow.started_at.desc())
    access.hand_on_bars(connection, night, connection.scalar(led_here) or crew)
    connection.execute(update(NightRow).where(NightRow.next_night == night).values(next_night=""))
    access.drop_scope(connection, night)
    for each in {crew, *came_from}:
        drop_if_empty(connection, each)


def has_nights(database: Database, crew: str) -> bool:
    return bool(database.rows(select(NightRow.id).where(NightRow.crew_id == crew).limit(1)))


def drop_if_empty(connection: Connection, crew: str) -> None:
    """A crew is kept while it has a night, or one that may come back to it."""
    its_own = select(NightRow.id).where(NightRow.crew_id == crew)
    moved_away = select(MoveRow.night_id).where(MoveRow.from_crew == crew)
    if connection.scalar(its_own.union_all(moved_away).limit(1)) is None:
        connection.execute(delete(MoveRow).where(MoveRow.to_crew == crew))
        connection.execute(delete(AliasRow).where(AliasRow.crew_id == crew))
        rule_sets.remove_all(connection, crew)
        seasons.replace_all(connection, crew, [])
        connection.execute(delete(CrewRow).where(CrewRow.id == crew))
        access.drop_scope(connection, crew)


def aliases(database: Database, crew: str) -> dict[str, str]:
    listed = select(AliasRow.player, AliasRow.same_as).where(AliasRow.crew_id == crew).order_by(AliasRow.player)
    return dict(database.rows(listed))


def set_aliases(connection: Connection, crew: str, links: Mapping[str, str]) -> None:
    for player, same_as in links.items():
        set_alias(connection, crew, player, same_as)


def set_alias(connection: Connection, crew: str, player: str, same_as: str | None) -> None:
    connection.execute(delete(AliasRow).where(AliasRow.crew_id == crew, AliasRow.player == player))
    if same_as:
        connection.execute(insert(AliasRow).values(crew_id=crew, player=player, same_as=same_as))
