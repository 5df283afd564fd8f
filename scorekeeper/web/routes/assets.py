"""The styles and scripts, joined into few files, under names that change with their content."""

import hashlib
import re
from functools import cache

from flask import Blueprint, Flask, Response, abort, current_app, request

from scorekeeper.config import ROOT
from scorekeeper.web.access.gate import needs
from scorekeeper.web.addressing import url_for
from scorekeeper.web.modules import join_modules
from scorekeeper.web.palette import palette_styles
from scorekeeper.web.services import services

blueprint = Blueprint("assets", __name__)

# A phone that opens on the table loads the second only when it leaves, which keeps a first visit small.
_STYLES = {
    "app.css": ("base", "players", "frame", "table", "sheets", "moments"),
    "screens.css": ("referee", "rules", "standings", "board", "scenes", "print", "invitations"),
}
# Each script's first module. Only the screens that need the later ones load them.
_SCRIPTS = {
    "app.js": "main.js",
    "board.js": "board/main.js",
    "picture.js": "picture.js",
    "secure-app.js": "offline/secure.js",
    "table-worker.js": "offline/worker.js",
}
_TYPES = dict.fromkeys(_STYLES, "text/css") | dict.fromkeys(_SCRIPTS, "text/javascript") | {"icon.png": "image/png"}
_CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_CSS_SPACING = re.compile(r"\s*([{};])\s*|(:)\s+")
_STATIC = ROOT / "static"


@cache
def _content(name: str) -> bytes:
    if name in _SCRIPTS:
        return join_modules(_STATIC / "js" / _SCRIPTS[name]).encode()
    if name in _STYLES:
        sheets = [(_STATIC / "css" / f"{style}.css").read_text(encoding="utf-8") for style in _STYLES[name]]
        if name == "app.css":
            sheets.insert(0, palette_styles())
        return _CSS_SPACING.sub(r"\1\2", _CSS_COMMENT.sub("", "".join(sheets))).encode()
    return (_STATIC / name).read_bytes()


@cache
def _brotli(name: str) -> bytes:
    """Browsers take it over HTTPS, where it saves more than the service worker adds to a first visit."""
    import brotli  # It is compiled, and not every machine has it.

    return bytes(brotli.compress(_content(name), quality=10))


@cache
def version() -> str:
    """Changes with any of the assets. A page that was loaded with another version loads again."""
    return hashlib.sha256(b"".join(map(_content, _TYPES))).hexdigest()[:10]


def path(name: str) -> str:
    return url_for("assets.asset", name=name, v=version())


def offer_worker(app: Flask) -> None:
    """For an app that phones reach across a network. One that runs inside a browser has a service worker of its own."""
    app.config["OFFERS_WORKER"] = True


def has_worker() -> bool:
    """Browsers run a service worker only over HTTPS, so plain HTTP is not sent the script that goes with it."""
    is_https = request.is_secure or services().config.public_url.startswith("https:")
    return is_https and "OFFERS_WORKER" in current_app.config


@blueprint.get("/static/<name>")
@needs("anyone")
def asset(name: str) -> Response:
    if name not in _TYPES:
        abort(404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    if name == "table-worker.js":
        headers["Service-Worker-Allowed"] = f"{request.script_root}/"
    if has_worker() and request.accept_encodings["br"] and _TYPES[name].startswith("text/"):
        return Response(_brotli(name), mimetype=_TYPES[name], headers=headers | {"Content-Encoding": "br"})
    return Response(_content(name), mimetype=_TYPES[name], headers=headers)


@blueprint.get("/manifest.json")
@needs("anyone")
def manifest() -> tuple[dict[str, object], dict[str, str]]:
    root = request.script_root
    return {
        "name": "Scorekeeper for President",
        "short_name": "Scorekeeper",
        "description": "Keeps score, seats the table and referees a game played with real cards.",
        "start_url": f"{root}/",
        "scope": f"{root}/",
        "display": "standalone",
        "background_color": "#124d35",
        "theme_color": "#124d35",
        "icons": [{"src": path("icon.png"), "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}],
    }, {"Cache-Control": "public, max-age=86400"}


def files() -> dict[str, bytes]:
    """All of them, for a host that serves only files."""
    return {name: _content(name) for name in _TYPES}
