"""The seasons that crews keep."""

from collections.abc import Iterable

from sqlalchemy import Connection, bindparam, delete, insert, select

from .database import Database
from .models import SeasonRow

Row = tuple[str, int, int | None]  # A name, a start and perhaps a close.
_OF_CREW = (
    select(SeasonRow.name, SeasonRow.starts_at, SeasonRow.closed_at)
    .where(SeasonRow.crew_id == bindparam("crew"))
    .order_by(SeasonRow.starts_at)
)


def of(database: Database, crew: str) -> list[Row]:
    """Oldest first."""
    return list(database.rows(_OF_CREW, {"crew": crew}))


def held_by(connection: Connection, crew: str) -> list[Row]:
    return [(name, starts_at, closed_at) for name, starts_at, closed_at in connection.execute(_OF_CREW, {"crew": crew})]


def replace_all(connection: Connection, crew: str, seasons: Iterable[Row]) -> None:
    connection.execute(delete(SeasonRow).where(SeasonRow.crew_id == crew))
    for name, starts_at, closed_at in seasons:
        connection.execute(insert(SeasonRow).values(crew_id=crew, name=name, starts_at=starts_at, closed_at=closed_at))
