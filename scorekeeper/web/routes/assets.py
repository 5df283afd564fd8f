"""The styles and scripts, each joined into one file under a name that changes with its content."""

import hashlib
from functools import cache

from flask import Blueprint, Response, abort, request, url_for

from scorekeeper.config import ROOT
from scorekeeper.web.access.gate import needs
from scorekeeper.web.modules import join_modules
from scorekeeper.web.palette import palette_styles

blueprint = Blueprint("assets", __name__)

_STYLES = ("base", "players", "frame", "table", "sheets", "moments", "referee", "rules", "standings", "board", "print")
_TYPES = {"app.css": "text/css", "app.js": "text/javascript", "icon.png": "image/png"}
_STATIC = ROOT / "static"


@cache
def _content(name: str) -> bytes:
    if name == "app.js":
        return join_modules(_STATIC / "js" / "main.js").encode()
    if name == "app.css":
        sheets = [(_STATIC / "css" / f"{style}.css").read_bytes() for style in _STYLES]
        return b"\n".join([palette_styles().encode(), *sheets])
    return (_STATIC / name).read_bytes()


@cache
def version() -> str:
    """Changes with any of the assets. A page that was loaded with another version loads again."""
    return hashlib.sha256(b"".join(map(_content, _TYPES))).hexdigest()[:10]


def path(name: str) -> str:
    return url_for("assets.asset", name=name, v=version())


@blueprint.get("/static/<name>")
@needs("anyone")
def asset(name: str) -> Response:
    if name not in _TYPES:
        abort(404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_content(name), mimetype=_TYPES[name], headers=headers)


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
        "icons": [{"src": path("icon.png"), "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}],
    }, {"Cache-Control": "public, max-age=86400"}
