"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, cast

from flask import Flask
from sqlalchemy import CompoundSelect, Connection, Engine, Executable, Select, event, exc, text
from sqlalchemy.dialects import sqlite

from scorekeeper.config import CannotStart, Config

from . import location, sqlite_file, upgrade_copies
from .failures import Damaged, Taken, Unavailable, translated_errors
from .models import db

__all__ = ["POSTGRES_OPTIONS", "Damaged", "Database", "Taken", "Unavailable"]

# Without an encoding of its own, a client of a SQL_ASCII database is given bytes in place of text.
POSTGRES_OPTIONS = {"connect_timeout": 5, "client_encoding": "utf8"}
_LOCK_POLL_SECONDS = 0.02
_TAKE_TURNS = text("SELECT pg_advisory_xact_lock(hashtext('scorekeeper housekeeping'))")
_ANY_QUERY = "SELECT version_num FROM alembic_version"


class Database:
    def __init__(self, app: Flask, config: Config, serving: bool) -> None:
        self.file, self.machine = location.database_file(config), config.machine
        options: dict[str, Any] = {"hide_parameters": True}  # Errors are logged, and parameters hold codes.
        self._wait = sqlite_file.SERVER_WAIT_SECONDS if serving else sqlite_file.COMMAND_WAIT_SECONDS
        if self.file:
            options["creator"] = partial(sqlite_file.connect, self.file, self._wait)
        else:
            options |= {"isolation_level": "AUTOCOMMIT", "connect_args": POSTGRES_OPTIONS, "pool_size": 10}
        app.config.update(SQLALCHEMY_DATABASE_URI=location.database_url(config), SQLALCHEMY_ENGINE_OPTIONS=options)
        try:
            db.init_app(app)
        except exc.ArgumentError:
            raise CannotStart(location.EXPECTED) from None
        with app.app_context():
            self.engine: Engine = db.engine
        self._writer = self.engine if self.file else self.engine.execution_options(isolation_level="READ COMMITTED")
        if self.file:
            event.listen(self.engine, "connect", self._set_pragmas)
        self._release = self._claim(self.file) if self.file and serving else None
        self.is_open = True

    def rows(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Sequence[Any]:
        with translated_errors(), self.engine.connect() as connection:
            return connection.execute(statement, values).all()

    def quick_rows(self, statement: Select[Any] | CompoundSelect[Any], values: dict[str, str]) -> Sequence[Any]:
        """Plain tuples, for the queries that every tap runs. On SQLite, SQLAlchemy would take most of their time."""
        if not self.file:
            return self.rows(statement, values)
        sql, constants = _for_sqlite(statement)
        with translated_errors(), closing(self.engine.raw_connection()) as pooled:
            cursor = pooled.cursor()
            cursor.execute(sql, constants | values)
            return cursor.fetchall()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Do no other I/O inside: on SQLite, yielding here would lock out every other table."""
        give_up = time.monotonic() + self._wait
        with translated_errors():
            while True:
                with self._writer.begin() as connection:
                    if not self.file or sqlite_file.begin_writing(_driver(connection), self._wait):
                        yield connection
                        return
                if time.monotonic() > give_up:
                    raise Unavailable("database is locked")
                time.sleep(_LOCK_POLL_SECONDS)  # With no connection held, so that other tables go on reading.

    @contextmanager
    def sole_transaction(self) -> Iterator[Connection]:
        """For reading and then writing: no two of these overlap in any process. On SQLite, no transactions do."""
        with self.transaction() as connection:
            if not self.file:
                connection.execute(_TAKE_TURNS)
            yield connection

    def ping(self) -> None:
        """Raises Unavailable unless the database answers."""
        self.rows(text(_ANY_QUERY))

    def checkpoint(self) -> None:
        """Bring a SQLite file up to date from its write-ahead log, so that the file alone holds every night."""
        if not self.file:
            return
        try:
            # A new connection has no pages cached, so it notices a file that has been emptied, zeroed or removed.
            with translated_errors(), closing(sqlite_file.connect(self.file, wait=0)) as connection:
                connection.execute(_ANY_QUERY).fetchall()
                connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
        except Unavailable:
            self.engine.dispose()  # From their caches, its connections would go on saying that taps were saved.

    def scrub(self, night: str) -> None:
        """Clear a deleted night from where it would linger: SQLite's log, and the copies made before upgrades."""
        if self.file:
            self.rows(text("PRAGMA wal_checkpoint(TRUNCATE)"))
            upgrade_copies.erase_night(self.file, night)

    def close(self) -> None:
        """As its last connection closes, SQLite moves the write-ahead log into the file and removes it."""
        self.is_open = False
        self.engine.dispose()
        if self._release:
            self._release()

    def _set_pragmas(self, connection: sqlite3.Connection, _record: object) -> None:
        connection.execute(f"PRAGMA journal_mode={self.machine.journal_mode}")
        for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    def _claim(self, file: Path) -> Callable[[], None]:
        """Become the one server on this file."""
        if release := self.machine.claim(sqlite_file.beside(file, ".serving")):
            return release
        raise CannotStart(
            f"Another server is using {file}. To run several, use PostgreSQL: --database-url postgresql://..."
        )


def _driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


@cache
def _for_sqlite(statement: Select[Any] | CompoundSelect[Any]) -> tuple[str, dict[str, Any]]:
    compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"))
    return compiled.string, dict(compiled.params)
