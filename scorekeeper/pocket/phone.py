"""The app as a browser needs it made: one thread, one process, no network, and one device."""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import ClassVar

from flask import Flask, Request, Response
from flask.sessions import SecureCookieSession, SessionInterface, SessionMixin
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader

from scorekeeper.app import create_app
from scorekeeper.config import ROOT, Config
from scorekeeper.machine import Machine

from . import routes

OWN_TEMPLATES = Path(__file__).with_name("templates")
# No cookie is signed here. A form's token is still a secret, since it is made from a random value in the session.
_KEY = "one phone has nobody to keep this key from"


class Browser(Machine):
    """Each tab has a copy of the database in memory. `browser/storage.js` makes it durable, and orders the tabs."""

    journal_mode = "MEMORY"
    compresses_replies = False
    when_damaged = "the nights on this phone are damaged. Close the app, and open it again to put that right."
    when_unavailable = "this phone’s storage is full or blocked. Free some space, and keep the app open."

    def lock(self, file: Path) -> AbstractContextManager[object]:
        return nullcontext()

    def claim(self, file: Path) -> Callable[[], None]:
        return lambda: None

    def in_background(self, job: Callable[[], None]) -> None:
        """Those jobs watch other processes and other tables. Other tabs are heard through `Tab.reload`."""

    def link(self, address: str, path: str) -> str:
        """A file host has only the start page to give someone who has not been here before."""
        return f"{address}/?{path}"


class PhoneConfig(Config):
    machine: ClassVar[Machine] = Browser()


class OneSession(SessionInterface):
    """A browser gives no cookies to a script, so the session is kept as JSON and stored beside the database."""

    def __init__(self) -> None:
        self.json = "{}"

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        return SecureCookieSession(json.loads(self.json))

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        self.json = json.dumps(dict(session), sort_keys=True)


def create_phone_app(address: str, folder: Path) -> Flask:
    """Raises CannotStart."""
    app = create_app(PhoneConfig(data_dir=str(folder), public_url=address, secret_key=_KEY))
    app.register_blueprint(routes.blueprint)
    # A template here replaces the one of the same name, and may extend it as `shared/<name>`.
    own, shared = FileSystemLoader(OWN_TEMPLATES), FileSystemLoader(ROOT / "templates")
    app.jinja_env.loader = ChoiceLoader([own, shared, PrefixLoader({"shared": shared})])
    return app
