"""The only HTTP: the gate, the screens, forms, errors and the stream."""

from flask import Flask
from flask_compress import Compress

from scorekeeper.clock import day, time_of_day
from scorekeeper.config import Config
from scorekeeper.crews import Crews
from scorekeeper.night.state import isolated
from scorekeeper.nights import Nights
from scorekeeper.rules import words

from . import assets, crew, downloads, errors, hardening, home, hosting, night_pages, open_referee, stream
from .pages import TAP
from .services import Services, htmx


def install(app: Flask, config: Config, nights: Nights, cookie_name: str) -> None:
    app.extensions["scorekeeper"] = Services(config, nights, Crews(nights), app.jinja_env)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(TAP=TAP, count=words.count, asset=assets.path)
    app.jinja_env.filters.update(
        ordinal=words.ordinal, listed=words.listed, day=day, time_of_day=time_of_day, isolated=isolated
    )
    app.config.update(COMPRESS_ALGORITHM=["gzip"], COMPRESS_LEVEL=5)
    Compress(app)
    htmx.init_app(app)
    hardening.install(app, config, cookie_name)
    errors.install(app)
    for module in (assets, home, open_referee, night_pages, stream, downloads, hosting, crew):
        app.register_blueprint(module.blueprint)
