"""Bring the schema up to date at start, once, however many processes start together."""

import hashlib
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine, insert, inspect, select, text

from scorekeeper.config import ROOT, CannotStart

from . import sqlite_file, upgrade_copies
from .database import Database
from .failures import Damaged, Taken, translated_errors
from .models import ServerKeyRow

SCRIPTS = ROOT / "migrations"
_LOCK_ID = 0x5C02E
_REVISION = "SELECT version_num FROM alembic_version"


def migrate(database: Database, scripts: Path = SCRIPTS) -> None:
    if not database.file:
        _migrate_postgres(database, scripts)
        return
    with database.machine.lock(sqlite_file.beside(database.file, ".migrating")):
        if not sqlite_file.exists(database.file):
            _create(database.file, scripts)
        elif not is_up_to_date(database.file, scripts):
            _migrate_sqlite(database, database.file, scripts)


def is_up_to_date(file: Path, scripts: Path = SCRIPTS) -> bool:
    with translated_errors(), closing(sqlite_file.connect(file)) as connection:
        found = connection.execute(_REVISION).fetchone()
    if not found:
        raise Damaged("it does not say which version wrote it")
    return _is_latest(found[0], scripts)


def known_revisions(scripts: Path = SCRIPTS) -> list[str]:
    return sorted(script.name[:4] for script in scripts.glob("versions/*.py"))  # Each is named for its revision.


def _is_latest(revision: str, scripts: Path) -> bool:
    known = known_revisions(scripts)
    if revision not in known:
        raise CannotStart("This database is from a newer Scorekeeper. Upgrade, or use another --data-dir.")
    return revision == known[-1]


def _create(file: Path, scripts: Path) -> None:
    """The file appears with all of its tables or not at all, so one without them has lost its data."""
    with translated_errors(), sqlite_file.written_whole(file) as partial:
        engine = create_engine(URL.create("sqlite", database=str(partial)), poolclass=NullPool)
        with engine.begin() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")  # Two processes cannot both switch to it later.
            _upgrade_sqlite(connection, scripts)


def _migrate_sqlite(database: Database, file: Path, scripts: Path) -> None:
    copy = upgrade_copies.make(file)
    try:
        with translated_errors(), database.engine.begin() as connection:
            _upgrade_sqlite(connection, scripts)
    except Exception:
        copy.unlink()  # Nothing changed, and a service that keeps restarting would fill the disk with copies.
        raise
    finally:
        database.engine.dispose()  # The migrating connection has foreign keys off.


def _migrate_postgres(database: Database, scripts: Path) -> None:
    with database.transaction() as connection:
        connection.execute(text("SELECT pg_advisory_xact_lock(:id)"), {"id": _LOCK_ID})
        is_new = not inspect(connection).has_table("alembic_version")
        revision = None if is_new else connection.scalar(text(_REVISION))
        if revision is None or not _is_latest(revision, scripts):
            _upgrade(connection, scripts)


def _upgrade(connection: Connection, scripts: Path) -> None:
    from alembic import command, config  # Slow to load and large, and seldom needed.

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(scripts).replace("%", "%%"))
    command.upgrade(settings, "head")


def _upgrade_sqlite(connection: Connection, scripts: Path) -> None:
    # A batch migration drops and rebuilds tables, which with foreign keys on fails or deletes their children.
    connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
    connection.exec_driver_sql("BEGIN IMMEDIATE")  # The driver would run schema changes outside any transaction.
    _upgrade(connection, scripts)
    if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise CannotStart("The upgrade would have broken the database, so it was not applied.")


def check_shared_key(database: Database, secret: str) -> None:
    """Refuse a key that differs from the other servers', since each would reject the others' cookies."""
    fingerprint = hashlib.sha256(secret.encode()).hexdigest()[:16]
    with suppress(Taken), database.transaction() as connection:
        connection.execute(insert(ServerKeyRow).values(id=1, fingerprint=fingerprint))
    if database.rows(select(ServerKeyRow.fingerprint))[0].fingerprint != fingerprint:
        raise CannotStart(
            "SCOREKEEPER_SECRET_KEY is not the key that this database was first served with. Use that one, or to "
            "change it and sign every phone out, run: DELETE FROM server_key"
        )
