"""What has been worked out from a night's log, kept to spare doing so after a restart. Any of it may be deleted."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from sqlalchemy import delete, insert, select

from scorekeeper.pacing import paced

from .database import Database, Taken, Unavailable
from .models import NightRow, SummaryRow

Kind = Literal["digest", "ratings"]
BATCH = 200


class Summary(NamedTuple):
    basis: str  # What it was worked out from. It is of use only while that is unchanged.
    body: str


def of(database: Database, crew: str, kind: Kind) -> dict[str, Summary]:
    """By night."""
    listed = select(SummaryRow.night_id, SummaryRow.basis, SummaryRow.body).join(NightRow)
    found = database.rows(listed.where(NightRow.crew_id == crew, SummaryRow.kind == kind))
    return {night: Summary(basis, body) for night, basis, body in found}


def keep(database: Database, kind: Kind, by_night: Mapping[str, Summary]) -> None:
    """A page is shown even if the database is full or locked, or if another process has stored these first."""
    rows = [{"night_id": night, "kind": kind, **summary._asdict()} for night, summary in by_night.items()]
    with suppress(Taken, Unavailable):
        for first in paced(range(0, len(rows), BATCH)):
            batch = rows[first : first + BATCH]
            is_replaced = SummaryRow.night_id.in_([row["night_id"] for row in batch]) & (SummaryRow.kind == kind)
            with database.transaction() as connection:
                connection.execute(delete(SummaryRow).where(is_replaced))
                connection.execute(insert(SummaryRow), batch)
