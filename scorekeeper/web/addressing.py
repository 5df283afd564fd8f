"""`url_for` in templates, which a stream renders long after its request has gone."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote

import flask
from werkzeug.routing import Map

_ANY_NIGHT = "THIS-NIGHT"


class _Place(NamedTuple):
    routes: Map
    root: str
    night_id: str


_place: ContextVar[_Place | None] = ContextVar("place", default=None)


@contextmanager
def within_night(app: flask.Flask, root: str, night_id: str) -> Iterator[None]:
    """Addresses are those of this night, whether or not there is a request."""
    token = _place.set(_Place(app.url_map, root, night_id))
    try:
        yield
    finally:
        _place.reset(token)


def url_for(endpoint: str, _anchor: str | None = None, **values: Any) -> str:
    if (place := _place.get()) is None:
        return flask.url_for(endpoint, _anchor=_anchor, **values)
    if values:
        path = _path(place.routes, endpoint, place.night_id, values)
    else:
        path = _plain_path(place.routes, endpoint).replace(_ANY_NIGHT, place.night_id)
    return f"{place.root}{path}#{quote(_anchor)}" if _anchor else place.root + path


def _path(routes: Map, endpoint: str, night_id: str, values: dict[str, Any]) -> str:
    if routes.is_endpoint_expecting(endpoint, "night_id"):
        values = {"night_id": night_id} | values
    return routes.bind("").build(endpoint, values)


@lru_cache(512)  # Building one is slow beside the rest of a tap.
def _plain_path(routes: Map, endpoint: str) -> str:
    return _path(routes, endpoint, _ANY_NIGHT, {})
