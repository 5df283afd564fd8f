"""Telling other processes that a night has changed: LISTEN/NOTIFY on PostgreSQL, a touched file on SQLite."""

import logging
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, text

from .database import POSTGRES_OPTIONS, Database

CHANNEL = "scorekeeper"
ACCESS_CHANGED = 0  # Sent in place of a sequence number.
_NOTIFY = text(f"SELECT pg_notify('{CHANNEL}', :payload)")


def notify(connection: Connection, night: str, seq: int) -> None:
    """Call inside the transaction that makes the change, so that the notice goes exactly when it commits."""
    if connection.dialect.name == "postgresql":
        connection.execute(_NOTIFY, {"payload": f"{night} {seq}"})


def nudge_server(database: Database) -> None:
    """For a command that has written beside the one server on a SQLite file."""
    if database.file:
        _nudge_file(database.file).touch()


def listen(database: Database) -> Iterator[tuple[str, int] | None]:
    """Until the database closes, yield (night, sequence), or None when anything may have changed unnoticed."""
    return _watch(database, _nudge_file(database.file)) if database.file else _listen(database)


def _nudge_file(database_file: Path) -> Path:
    return Path(f"{database_file}.changed")


def _watch(database: Database, file: Path) -> Iterator[None]:
    seen = None
    while database.is_open:
        if (touched := file.stat().st_mtime_ns if file.exists() else None) != seen:
            seen = touched
            yield None
        time.sleep(0.5)


def _listen(database: Database) -> Iterator[tuple[str, int] | None]:
    import psycopg  # Only with the postgres extra.

    # As keywords, like the pool's connections: libpq reads a URL differently, and quotes it in its errors.
    _, from_url = database.engine.dialect.create_connect_args(database.engine.url)
    options: dict[str, Any] = {"tcp_user_timeout": 5000, **from_url, **POSTGRES_OPTIONS}
    while database.is_open:
        try:
            with psycopg.connect(autocommit=True, **options) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                yield None
                while database.is_open:
                    for notice in connection.notifies(timeout=5):
                        night, seq = notice.payload.split()
                        yield night, int(seq)
                    connection.execute("SELECT 1")  # Finds a connection that has died without a word.
        except psycopg.Error as error:
            logging.getLogger(__name__).warning("Not hearing other servers: %s", str(error).splitlines()[0])
            database.engine.dispose()  # Its other connections have most likely gone the same way.
            time.sleep(0.5)
