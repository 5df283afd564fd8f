"""The seasons that crews keep."""

from collections.abc import Iterable

from sqlalchemy import Connection, delete, insert, select

from .database import Database
from .models import SeasonRow

Row = tuple[str, int, int | None]  # A name, a start and perhaps a close.


def of(database: Database, crew: str) -> list[Row]:
    """Oldest first."""
    listed = select(SeasonRow.name, SeasonRow.starts_at, SeasonRow.closed_at).where(SeasonRow.crew_id == crew)
    return list(database.rows(listed.order_by(SeasonRow.starts_at)))


def replace_all(connection: Connection, crew: str, seasons: Iterable[Row]) -> None:
    connection.execute(delete(SeasonRow).where(SeasonRow.crew_id == crew))
    for name, starts_at, closed_at in seasons:
        connection.execute(insert(SeasonRow).values(crew_id=crew, name=name, starts_at=starts_at, closed_at=closed_at))
