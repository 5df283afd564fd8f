"""What can go wrong in a database, whichever driver reports it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from scorekeeper.rules import BadInput

_SQLITE_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_SQLITE_DAMAGE_WITHOUT_A_CODE = ("no such table", "Could not decode")
_POSTGRES_DAMAGE = ("XX001", "XX002")
_POSTGRES_UNTRANSLATABLE = "22P05"


class Unavailable(Exception):
    """The database is full, locked or out of reach."""


class Damaged(Unavailable):
    """The database is not as it was written, so trying again will not help."""


class Taken(Exception):
    """Another writer got there first."""


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except exc.IntegrityError as error:
        raise Taken from error
    except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error) as error:
        raise _translated(getattr(error, "orig", error)) from error


def _translated(error: Exception) -> Exception:
    cause = str(error).partition("\n")[0]
    sqlite_code, postgres_code = getattr(error, "sqlite_errorname", ""), getattr(error, "sqlstate", "")
    if sqlite_code.startswith(_SQLITE_DAMAGE) or cause.startswith(_SQLITE_DAMAGE_WITHOUT_A_CODE):
        return Damaged(cause)
    if postgres_code in _POSTGRES_DAMAGE:
        return Damaged(cause)
    if postgres_code == _POSTGRES_UNTRANSLATABLE:
        return BadInput("This server’s database is not in UTF-8, and cannot store one of those characters.")
    return Unavailable(cause)
