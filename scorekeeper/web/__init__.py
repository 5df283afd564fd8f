"""The only HTTP: the gate, the screens, forms, errors and the stream."""

from flask import Flask

from scorekeeper.config import Config
from scorekeeper.service.crews import Crews
from scorekeeper.service.nights import Nights
from scorekeeper.web.live import stream
from scorekeeper.web.routes import (
    again,
    assets,
    crew,
    devices,
    downloads,
    health,
    home,
    invitations,
    moves,
    night,
    referee,
    rule_sets,
    rulebook,
    seasons,
    typed_names,
)

from . import errors, templating
from .access import hardening
from .services import Services, htmx


def install(app: Flask, config: Config, nights: Nights, cookie_name: str) -> None:
    app.extensions["scorekeeper"] = Services(config, nights, Crews(nights, keeps_summaries=True), app)
    templating.install(app)
    if config.machine.compresses_replies:
        _compress_replies(app)
    htmx.init_app(app)
    hardening.install(app, config, cookie_name)
    errors.install(app)
    open_to_all = (assets, health, home, typed_names, referee, rulebook, rule_sets)
    for module in (*open_to_all, night, stream, downloads, devices, crew, seasons, moves, again, invitations):
        app.register_blueprint(module.blueprint)


def _compress_replies(app: Flask) -> None:
    from flask_compress import Compress  # It loads compiled libraries, which not every machine has.

    app.config.update(COMPRESS_ALGORITHM=["gzip"], COMPRESS_LEVEL=5)
    Compress(app)
