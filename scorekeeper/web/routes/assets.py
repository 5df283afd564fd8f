"""The styles and scripts, each joined into one file under a name that changes with its content."""

import hashlib
from functools import cache

from flask import Blueprint, Response, abort, request

from scorekeeper.config import ROOT
from scorekeeper.web.access.gate import needs

blueprint = Blueprint("assets", __name__)

_STYLES = ("base", "frame", "table", "referee", "standings", "board", "print")
_SCRIPTS = ("page", "notices", "bounces", "outbox", "marks", "taps", "stream", "keypad", "extras")
_TYPES = {"css": "text/css", "js": "text/javascript", "png": "image/png"}
_SOURCES = {
    "app.css": [f"css/{name}.css" for name in _STYLES],
    "app.js": ["vendor/htmx.min.js", *(f"js/{name}.js" for name in _SCRIPTS)],
    "icon.png": ["icon.png"],
}


@cache
def _content(name: str) -> bytes:
    return b"\n".join((ROOT / "static" / source).read_bytes() for source in _SOURCES[name])


@cache
def path(name: str) -> str:
    return f"/static/{name}?v={hashlib.sha256(_content(name)).hexdigest()[:10]}"


@blueprint.get("/static/<name>")
@needs("anyone")
def asset(name: str) -> Response:
    if name not in _SOURCES:
        abort(404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_content(name), mimetype=_TYPES[name.rpartition(".")[2]], headers=headers)


@blueprint.get("/manifest.json")
@needs("anyone")
def manifest() -> tuple[dict[str, object], dict[str, str]]:
    root = request.script_root
    return {
        "name": "Scorekeeper",
        "start_url": f"{root}/",
        "scope": f"{root}/",
        "display": "standalone",
        "background_color": "#124d35",
        "theme_color": "#124d35",
        "icons": [{"src": root + path("icon.png"), "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}],
    }, {"Cache-Control": "public, max-age=86400"}
