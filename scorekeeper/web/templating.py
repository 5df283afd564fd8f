"""What every template may use, and how templates are loaded."""

import re
from collections.abc import MutableMapping
from contextlib import suppress
from typing import Any

import jinja2
from flask import Flask, request
from flask.templating import Environment
from jinja2.bccache import Bucket, FileSystemBytecodeCache
from jinja2.ext import Extension

from scorekeeper.clock import day, day_and_time, time_of_day
from scorekeeper.night.reports.places import places_in_words
from scorekeeper.night.reports.standings import figure
from scorekeeper.night.state import isolated
from scorekeeper.rules import words
from scorekeeper.rules.cards import SUITS

from .addressing import url_for
from .pages import TAP
from .picture.layout import draw
from .routes import assets


class Unindented(Extension):
    """Indentation is for whoever reads a template. Streams are not compressed, so phones are not sent it."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja copies these for every template that it renders or includes, and its own ChainMap is slow to copy."""
        return {**self.globals, **d} if d else self.globals


class _CompiledTemplates(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # A full disk must not keep a page from showing.
            super().dump_bytecode(bucket)


def keep_compiled(app: Flask) -> None:
    """Compiling is most of a page's first view after a restart. Jinja keeps its work in a private temporary folder."""
    with suppress(OSError, RuntimeError):
        app.jinja_env.bytecode_cache = _CompiledTemplates(pattern=f"scorekeeper-{jinja2.__version__}-%s")


def install(app: Flask) -> None:
    app.jinja_environment = _Environment
    app.jinja_env.trim_blocks = True
    app.jinja_env.add_extension(Unindented)
    app.jinja_env.globals.update(TAP=TAP, count=words.count, asset=assets.path, asset_version=assets.version)
    app.jinja_env.globals.update(SUITS=SUITS, draw=draw, url_for=url_for, has_worker=assets.has_worker)
    app.jinja_env.filters.update(
        ordinal=words.ordinal,
        listed=words.listed,
        day=day,
        day_and_time=day_and_time,
        time_of_day=time_of_day,
        isolated=isolated,
        figure=figure,
        places_in_words=places_in_words,
    )

    @app.url_defaults
    def stay_in_this_night_or_crew(endpoint: str, values: dict[str, Any]) -> None:
        """So that `url_for("night.history")` needs no id."""
        for name, value in (request.view_args or {}).items():
            if name in ("night_id", "crew_id") and app.url_map.is_endpoint_expecting(endpoint, name):
                values.setdefault(name, value)
