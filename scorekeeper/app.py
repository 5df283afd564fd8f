"""The app factory, and the storage that commands open without serving."""

import hashlib
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path

from flask import Flask

from scorekeeper.config import ROOT, CannotStart, Config
from scorekeeper.rules import BadInput
from scorekeeper.service.nights import Nights
from scorekeeper.store import sqlite_file
from scorekeeper.store.database import Damaged, Database, Unavailable
from scorekeeper.store.location import database_file
from scorekeeper.store.migrate import check_shared_key, is_up_to_date, migrate
from scorekeeper.web.routes import assets
from scorekeeper.web.routes.assets import offer_worker
from scorekeeper.web.services import services_of
from scorekeeper.web.templating import keep_compiled

from . import web

CHECKPOINT_SECONDS = 1


def create_app(config: Config | None = None) -> Flask:
    """Raises CannotStart. With no config, it reads the SCOREKEEPER_ variables."""
    config = config or Config.load({})
    app = Flask("scorekeeper", template_folder=ROOT / "templates", static_folder=None)
    with _one_line_failures(config), ExitStack() as on_failure:
        database = on_failure.enter_context(closing(_database(app, config, serving=True)))
        app.secret_key = secret = config.secret(shared=not database.file)
        if database.file and sqlite_file.exists(database.file):
            sqlite_file.check(database.file)
        migrate(database)
        if not database.file:
            check_shared_key(database, secret)
        on_failure.pop_all()
    # Browsers share cookies between ports, so two servers on one machine must not use the same name.
    cookie_name = config.cookie_name or f"scorekeeper-{hashlib.sha256(b'name' + secret.encode()).hexdigest()[:6]}"
    web.install(app, config, Nights(database), cookie_name)
    return app


@contextmanager
def open_app(config: Config | None = None) -> Iterator[Flask]:
    """The app for as long as a server runs. Afterwards a SQLite file holds every night without its log."""
    app = create_app(config)
    keep_compiled(app)
    assets.version()  # Joins the scripts and styles, so that the first visitor does not wait for it.
    offer_worker(app)
    database, stopped = services_of(app).database, threading.Event()

    def keep_checkpointing() -> None:
        # Not every server gets to close: gunicorn kills a worker whose streams are still open.
        while not stopped.wait(CHECKPOINT_SECONDS):
            database.checkpoint()

    threading.Thread(target=keep_checkpointing, daemon=True).start()
    try:
        yield app
    finally:
        stopped.set()
        database.checkpoint()
        database.close()


@contextmanager
def open_nights(config: Config) -> Iterator[Nights]:
    """For commands, which may run beside a server. Raises CannotStart."""
    with _one_line_failures(config), _nights(config) as nights:
        yield nights


@contextmanager
def read_nights(config: Config) -> Iterator[Nights]:
    """For commands that only read. Where opening a SQLite file would take a change to it, they read a copy."""
    with _one_line_failures(config), ExitStack() as stack:
        file = database_file(config)
        if file and not (sqlite_file.is_writable(file) and is_up_to_date(file)):
            copy = stack.enter_context(sqlite_file.scratch_copy(file))
            config = replace(config, data_dir=str(copy.parent), database_url=f"sqlite:///{copy}")
        yield stack.enter_context(_nights(config))


def back_up_database(config: Config, target: Path) -> None:
    """Copy it as it is, without upgrading, so that the version that wrote it can restore it."""
    if not (file := database_file(config)):
        raise BadInput("This command copies SQLite only. Back up PostgreSQL with pg_dump.")
    with _one_line_failures(config), ExitStack() as stack:
        source = file if sqlite_file.is_writable(file) else stack.enter_context(sqlite_file.scratch_copy(file))
        if not (source.exists() and sqlite_file.holds_nights(source)):
            raise BadInput(f"There are no nights in {file} to back up. Check --data-dir.")
        sqlite_file.check(source)
        sqlite_file.back_up(source, target)


@contextmanager
def _nights(config: Config) -> Iterator[Nights]:
    with closing(_database(Flask("scorekeeper"), config, serving=False)) as database:
        migrate(database)
        yield Nights(database)


def _database(app: Flask, config: Config, serving: bool) -> Database:
    if file := database_file(config):
        config.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if file.exists() and not sqlite_file.is_writable(file):  # SQLite would open it, and then refuse every tap.
            raise CannotStart(f"Cannot write to {file}: it or its folder is read-only.")
    return Database(app, config, serving)


@contextmanager
def _one_line_failures(config: Config) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # Whatever was reading the output has had enough, which is no fault of the data.
    except OSError as error:
        raise CannotStart(f"Cannot use {error.filename or config.folder}: {error.strerror or error}.") from error
    except Damaged as error:
        if file := database_file(config):
            raise CannotStart(
                f"{file} is damaged ({error}). Move it and any -wal and -shm files beside it to another folder. "
                "Then copy a backup in its place, or start again without one for a new database."
            ) from error
        raise CannotStart(f"The database is damaged ({error}). Restore a backup with pg_restore.") from error
    except Unavailable as error:
        raise CannotStart(f"Cannot use the database: {error}") from error
