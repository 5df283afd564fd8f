"""A SQLite database as a file: opening it, checking it and copying it."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from scorekeeper.rules import BadInput

from .failures import Damaged, translated_errors

# How long to wait for another program's lock. A server gives up soon, and the phone resends.
SERVER_WAIT_SECONDS, COMMAND_WAIT_SECONDS = 0.25, 30
PARTIAL = ".partial"
_SMALLEST_PAGE = 512


def beside(file: Path, ending: str) -> Path:
    return Path(f"{file}{ending}")


def exists(file: Path) -> bool:
    """Raises Damaged if only its log is left, which SQLite would play into any new file of that name."""
    if file.exists():
        return True
    if _has_log(file):
        raise Damaged("the file is missing, but its write-ahead log is there")
    return False


def is_writable(file: Path) -> bool:
    return os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)


def connect(file: Path, wait: float = COMMAND_WAIT_SECONDS, mode: str = "rw") -> sqlite3.Connection:
    """Open a database that exists. Left to itself, SQLite takes a missing or emptied file for a new one."""
    if file.exists() and file.stat().st_size < _SMALLEST_PAGE:
        raise Damaged("the file is empty or cut short")
    return sqlite3.connect(f"file:{quote(os.fsencode(file))}?mode={mode}", wait, uri=True, check_same_thread=False)


def begin_writing(connection: sqlite3.Connection, usual_wait: float) -> bool:
    """Take the write lock if it is free. SQLite's own waiting never yields, so it would hold up every table."""
    connection.execute("PRAGMA busy_timeout=0")
    try:
        connection.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise
    finally:
        connection.execute(f"PRAGMA busy_timeout={usual_wait * 1000:.0f}")
    return connection.in_transaction


def check(file: Path) -> None:
    """Read every page. Raises Damaged."""
    with translated_errors(), closing(connect(file)) as connection:
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        (page_size,) = connection.execute("PRAGMA page_size").fetchone()
        if verdict != "ok":
            raise Damaged(verdict.splitlines()[-1])
        if file.stat().st_size % page_size and not _has_log(file):  # SQLite reads the missing end as zeros.
            raise Damaged("the file is cut short")


@contextmanager
def written_whole(target: Path) -> Iterator[Path]:
    """Yields a private file to fill. It takes the target's name only once it is complete and on the disk."""
    handle, name = tempfile.mkstemp(PARTIAL, f"{target.name}.", target.parent)
    os.close(handle)
    partial = Path(name)
    try:
        yield partial
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def back_up(file: Path, target: Path) -> None:
    """Copy the database, as of one moment, to a file that does not exist yet."""
    if target.exists():
        raise BadInput(f"{target} exists already. Choose another name.")
    if not target.parent.is_dir():
        raise BadInput(f"There is no folder {target.parent}.")
    with translated_errors(), closing(connect(file)) as connection, written_whole(target) as partial:
        connection.execute("VACUUM INTO ?", [str(partial)])


def holds_nights(file: Path) -> bool:
    with translated_errors(), closing(connect(file)) as connection:
        return connection.execute("SELECT 1 FROM night").fetchone() is not None


@contextmanager
def scratch_copy(file: Path) -> Iterator[Path]:
    """A throwaway copy, made without writing to the file or its folder. If the file does not exist, nor does this."""
    with tempfile.TemporaryDirectory(prefix="scorekeeper-") as folder:
        copy = Path(folder, file.name)
        if exists(file):
            _copy(file, copy)
        yield copy


def _copy(file: Path, copy: Path) -> None:
    if beside(file, "-shm").exists():
        # A server may be writing, and through this file SQLite can read one moment of its work.
        with translated_errors(), closing(connect(file, mode="ro")) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
        return
    # Nothing has it open, and SQLite could not read it here without creating that file.
    shutil.copyfile(file, copy)
    if _has_log(file):
        shutil.copyfile(beside(file, "-wal"), beside(copy, "-wal"))


def _has_log(file: Path) -> bool:
    log = beside(file, "-wal")
    return log.exists() and log.stat().st_size > 0
