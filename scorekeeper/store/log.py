"""Reading and appending a night's entries."""

from collections.abc import Iterable, Iterator

import msgspec
from sqlalchemy import Connection, bindparam, insert, literal, select

from scorekeeper.night.events import FORMAT_VERSION, Drank, Entry, Overruled, Ruled, RulingShown
from scorekeeper.pacing import paced

from .database import Database, Taken
from .models import Base, EchoRow, EntryRow

PAGE = 1_000
_COLUMNS = "night_id, seq, version, kind, at, phone, tap, body"
Row = tuple[str, int, int, str, int, str, str, str]
_decode = msgspec.json.Decoder(Entry).decode
_encode = msgspec.json.Encoder().encode

# A tap runs these, so they are built once and on the plain table, which skips the ORM's work.
_entry, _echo = (Base.metadata.tables[row.__tablename__] for row in (EntryRow, EchoRow))
_of_night = select(_entry.c.body).where(_entry.c.night_id == bindparam("night")).order_by(_entry.c.seq)
_RANGE = _of_night.where(_entry.c.seq.between(bindparam("first"), bindparam("last")))
_my_echoes = select(_echo.c.tap, _echo.c.same_as).where(
    _echo.c.night_id == bindparam("night"), _echo.c.phone == bindparam("phone")
)
_OUTCOME = (
    select(_entry.c.seq)
    .where(_entry.c.night_id == bindparam("night"), _entry.c.phone == bindparam("phone"))
    .where(_entry.c.tap == bindparam("tap"))
    .union_all(_my_echoes.with_only_columns(literal(0)).where(_echo.c.tap == bindparam("tap")))
)
_ECHOES = _my_echoes.where(_echo.c.same_as > 0)
_SKIMMED = _of_night.where(_entry.c.kind.not_in([kind.__name__ for kind in (Drank, RulingShown, Ruled, Overruled)]))


def read(database: Database, night: str, first: int, last: int) -> list[Entry]:
    return [*map(_decode, paced(read_json(database, night, first, last)))]


def read_json(database: Database, night: str, first: int, last: int) -> Iterator[str]:
    """Read a page at a time, holding no connection in between, so that the caller may pause."""
    for at in range(first, last + 1, PAGE):
        yield from (
            body for (body,) in database.rows(_RANGE, {"night": night, "first": at, "last": min(at + PAGE - 1, last)})
        )


def skim(database: Database, night: str) -> list[Entry]:
    """The log without its drinks and rulings, on which no place depends."""
    return [_decode(body) for (body,) in database.rows(_SKIMMED, {"night": night})]


def outcome_of(database: Database, night: str, phone: str, tap: str) -> int | None:
    """The sequence number that this tap was stored under, 0 if it changed nothing, or None if it is new."""
    found = database.quick_rows(_OUTCOME, {"night": night, "phone": phone, "tap": tap})
    return found[0][0] if found else None


def echoes(database: Database, night: str, phone: str) -> dict[str, int]:
    """The entry that each of this phone's taps was counted as, by tap id."""
    return dict(database.rows(_ECHOES, {"night": night, "phone": phone}))


def as_rows(night: str, entries: Iterable[Entry]) -> list[Row]:
    """Encoding is apart from `append` so that a long import can do it before it takes the write lock."""
    return [
        (night, e.seq, FORMAT_VERSION, type(e.event).__name__, e.at, e.phone, e.tap, _encode(e).decode())
        for e in entries
    ]


def append(connection: Connection, rows: list[Row]) -> None:
    """The key on (night, sequence) is what orders writers: the loser's transaction raises Taken."""
    # Straight to the driver, which holds the write lock a third less long over a large import.
    marks = ", ".join([_mark(connection)] * len(rows[0]))
    connection.exec_driver_sql(f"INSERT INTO entry ({_COLUMNS}) VALUES ({marks})", rows)


def append_after(connection: Connection, last: Entry, rows: list[Row]) -> None:
    """Raises Taken unless the log ends with this entry, as it does not once an earlier backup has been restored."""
    first, *rest = rows
    mark = _mark(connection)
    inserted = connection.exec_driver_sql(
        f"INSERT INTO entry ({_COLUMNS}) SELECT {', '.join([mark] * len(first))} "
        f"FROM entry WHERE night_id = {mark} AND seq = {mark} AND tap = {mark}",
        (*first, first[0], last.seq, last.tap),
    )
    if not inserted.rowcount:
        raise Taken
    if rest:
        append(connection, rest)


def _mark(connection: Connection) -> str:
    return "?" if connection.dialect.name == "sqlite" else "%s"


def echo(connection: Connection, night: str, phone: str, tap: str, same_as: int) -> None:
    connection.execute(insert(_echo), {"night_id": night, "phone": phone, "tap": tap, "same_as": same_as})
