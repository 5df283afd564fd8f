"""The copies of a SQLite database that are made before each upgrade."""

import glob
import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from . import sqlite_file
from .failures import Unavailable, translated_errors

_ENDING = ".before-upgrade-"
# A copy has the tables of whichever version wrote it, so a night's or a crew's rows are found by these columns.
_OWNER_COLUMNS = """
    SELECT tables.name, columns.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
    WHERE tables.type = 'table' AND (
        columns.name IN ('night_id', 'crew_id', 'scope') OR (tables.name IN ('night', 'crew') AND columns.name = 'id')
    )
"""


def make(file: Path) -> Path:
    copy = sqlite_file.beside(file, _ENDING + time.strftime("%Y%m%d-%H%M%S"))
    sqlite_file.back_up(file, copy)
    return copy


def erase_night(file: Path, night: str) -> None:
    """Overwrite a deleted night in every copy. Their other nights stay, since a copy may yet be needed."""
    for leftover in _copies(file, f"*{sqlite_file.PARTIAL}*"):
        leftover.unlink()
    for copy in _copies(file, "????????-??????"):
        try:
            with translated_errors(), closing(sqlite_file.connect(copy, sqlite_file.SERVER_WAIT_SECONDS)) as connection:
                _erase_night(connection, night)
        except Unavailable as error:
            logging.getLogger(__name__).warning("A deleted night may still be in %s: %s", copy, error)


def _copies(file: Path, pattern: str) -> list[Path]:
    return list(file.parent.glob(glob.escape(file.name) + _ENDING + pattern))


def _erase_night(connection: sqlite3.Connection, night: str) -> None:
    connection.execute("PRAGMA secure_delete=ON")
    with connection:
        _erase_rows(connection, night)
        for (crew,) in connection.execute("SELECT id FROM crew EXCEPT SELECT crew_id FROM night").fetchall():
            _erase_rows(connection, crew)


def _erase_rows(connection: sqlite3.Connection, owner: str) -> None:
    for table, column in connection.execute(_OWNER_COLUMNS).fetchall():
        connection.execute(f'DELETE FROM "{table}" WHERE "{column}" = ?', [owner])
