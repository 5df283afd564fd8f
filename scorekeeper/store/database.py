"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from flask import Flask
from sqlalchemy import URL, Connection, Engine, Executable, event, exc, make_url, text

from scorekeeper.config import CannotStart, Config

from .models import db

# SQLite waits for a lock without yielding, which holds up every table. A server gives up soon and the phone resends.
SERVER_WAIT_SECONDS, COMMAND_WAIT_SECONDS = 0.25, 30


class Unavailable(Exception):
    """The database is full, locked, damaged or out of reach."""


class Taken(Exception):
    """Another writer got there first."""


class Database:
    def __init__(self, app: Flask, config: Config, serving: bool) -> None:
        url = _url(config)
        self.file = Path(url.database or "") if url.drivername == "sqlite" else None
        options: dict[str, Any] = {"hide_parameters": True}  # Errors are logged, and parameters hold codes.
        if self.file:
            options["connect_args"] = {"timeout": SERVER_WAIT_SECONDS if serving else COMMAND_WAIT_SECONDS}
            if not self.file.exists():
                self.file.touch(mode=0o600)
        else:
            options |= {"isolation_level": "AUTOCOMMIT", "connect_args": {"connect_timeout": 5}, "pool_size": 10}
        app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
        db.init_app(app)
        with app.app_context():
            self.engine: Engine = db.engine
        self._writer = self.engine if self.file else self.engine.execution_options(isolation_level="READ COMMITTED")
        if self.file:
            event.listen(self.engine, "connect", _set_pragmas)
        self._serving = _claim(self.file) if self.file and serving else None

    def rows(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Sequence[Any]:
        with _translated_errors(), self.engine.connect() as connection:
            return connection.execute(statement, values).all()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Do no other I/O inside: on SQLite, yielding here would lock out every other table."""
        with _translated_errors(), self._writer.begin() as connection:
            yield connection

    def scrub(self) -> None:
        """Empty SQLite's write-ahead log, where deleted rows would otherwise linger."""
        if self.file:
            self.rows(text("PRAGMA wal_checkpoint(TRUNCATE)"))

    def back_up(self, target: Path) -> None:
        """Copy a SQLite database, as of one moment, to a file that does not exist yet."""
        target.touch(mode=0o600, exist_ok=False)
        try:
            with _translated_errors(), self.engine.connect() as connection:
                connection.execute(text("VACUUM INTO :path"), {"path": str(target)})
        except Unavailable:
            target.unlink()  # Half a backup is worse than none.
            raise

    def close(self) -> None:
        self.engine.dispose()
        if self._serving:
            self._serving.release()


@contextmanager
def _translated_errors() -> Iterator[None]:
    try:
        yield
    except exc.IntegrityError as error:
        raise Taken from error
    except (exc.DBAPIError, exc.TimeoutError) as error:
        raise Unavailable(str(getattr(error, "orig", error)).splitlines()[0]) from error


def _url(config: Config) -> URL:
    if not config.database_url:
        return URL.create("sqlite", database=str(config.folder / "scorekeeper.db"))
    expected = "The database URL must look like postgresql://user@host/name or sqlite:///path."
    try:
        url = make_url(config.database_url)
    except (exc.ArgumentError, ValueError) as error:
        raise CannotStart(expected) from error
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return URL.create("sqlite", database=str(Path(url.database).resolve()))
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise CannotStart(expected)
    if not find_spec("psycopg"):
        raise CannotStart("PostgreSQL needs the postgres extra. In the clone, run: pip install '.[postgres]'")
    return url.set(drivername="postgresql+psycopg")


def _set_pragmas(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _claim(file: Path) -> Any:
    """Become the one server on this file. The system releases the lock if the process dies."""
    lock = FileLock(f"{file}.serving", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise CannotStart(
            f"Another server is using {file}. To run several, use PostgreSQL: --database-url postgresql://..."
        ) from error
    return lock
