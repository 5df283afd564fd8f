"""Which database a configuration names."""

import re
from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, exc, make_url

from scorekeeper.config import CannotStart, Config

EXPECTED = "The database URL must look like postgresql://user@host/name or sqlite:///path."
# The rest of such a password would be taken for the host or the database, and errors name those.
_AT_SIGN_IN_PASSWORD = re.compile(r"postgres[^:]*://[^:/]*:[^@]*@[^=]*@")


def database_url(config: Config) -> URL:
    if not config.database_url:
        return URL.create("sqlite", database=str(config.folder / "scorekeeper.db"))
    if _AT_SIGN_IN_PASSWORD.match(config.database_url):
        raise CannotStart("In the database URL, write an @ in the password as %40.")
    try:
        url = make_url(config.database_url)
    except (exc.ArgumentError, ValueError):
        raise CannotStart(EXPECTED) from None  # The cause may quote the password.
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return URL.create("sqlite", database=str(Path(url.database).resolve()))
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise CannotStart(EXPECTED)
    if not find_spec("psycopg"):
        raise CannotStart("PostgreSQL needs the postgres extra. In the clone, run: pip install '.[postgres]'")
    return url.set(drivername="postgresql+psycopg")


def database_file(config: Config) -> Path | None:
    """None for PostgreSQL."""
    url = database_url(config)
    return Path(url.database or "") if url.drivername == "sqlite" else None
