"""The app factory, and the storage that commands open without serving."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask

from scorekeeper.config import ROOT, CannotStart, Config
from scorekeeper.service.nights import Nights
from scorekeeper.store.database import Database, Unavailable
from scorekeeper.store.migrate import check_shared_key, migrate

from . import web


def create_app(config: Config | None = None) -> Flask:
    """Raises CannotStart. With no config, it reads the SCOREKEEPER_ variables."""
    config = config or Config.load({})
    app = Flask("scorekeeper", template_folder=ROOT / "templates", static_folder=None)
    with _one_line_failures(config):
        database = _database(app, config, serving=True)
        app.secret_key = secret = config.secret(shared=not database.file)
        migrate(database)
        if not database.file:
            check_shared_key(database, secret)
    # Browsers share cookies between ports, so two servers on one machine must not use the same name.
    cookie_name = config.cookie_name or f"scorekeeper-{hashlib.sha256(b'name' + secret.encode()).hexdigest()[:6]}"
    web.install(app, config, Nights(database), cookie_name)
    return app


@contextmanager
def open_nights(config: Config) -> Iterator[Nights]:
    """For commands, which may run beside a server. Raises CannotStart."""
    with _one_line_failures(config):
        database = _database(Flask("scorekeeper"), config, serving=False)
        try:
            migrate(database)
            yield Nights(database)
        finally:
            database.close()


def _database(app: Flask, config: Config, serving: bool) -> Database:
    if not config.database_url.startswith("postgres"):
        config.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return Database(app, config, serving)


@contextmanager
def _one_line_failures(config: Config) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotStart(f"Cannot use {error.filename or config.folder}: {error.strerror or error}.") from error
    except Unavailable as error:
        raise CannotStart(f"Cannot use the database: {error}") from error
