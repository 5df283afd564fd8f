"""Bring the schema up to date at start, once, however many processes start together."""

import hashlib
import time
from contextlib import nullcontext, suppress
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Connection, insert, inspect, select, text

from scorekeeper.config import ROOT, CannotStart

from .database import Database, Taken
from .models import ServerKeyRow

_LOCK_ID = 0x5C02E


def migrate(database: Database, scripts: Path = ROOT / "migrations") -> None:
    known = sorted(script.name[:4] for script in scripts.glob("versions/*.py"))  # Each is named for its revision.
    lock = FileLock(f"{database.file}.migrating") if database.file else nullcontext()
    with lock, database.transaction() as connection:
        if not database.file:
            connection.execute(text("SELECT pg_advisory_xact_lock(:id)"), {"id": _LOCK_ID})
        is_new = not inspect(connection).has_table("alembic_version")
        revision = None if is_new else connection.scalar(text("SELECT version_num FROM alembic_version"))
        if revision == known[-1]:
            return
        if revision is not None and revision not in known:
            raise CannotStart("This database is from a newer Scorekeeper. Upgrade, or use another --data-dir.")
        if database.file:
            if revision is not None:
                database.back_up(Path(f"{database.file}.before-upgrade-{time.strftime('%Y%m%d-%H%M%S')}"))
            _upgrade_sqlite(connection, scripts)
        else:
            _upgrade(connection, scripts)
    database.engine.dispose()  # The migrating connection has foreign keys off.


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
