"""What every request passes through: proxies, size limits, the cookie, the gate, CSRF and security headers."""

from collections.abc import Iterable
from datetime import timedelta
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, request
from flask_wtf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix

from scorekeeper.config import Config
from scorekeeper.night.limits import MAX_FILE_BYTES
from scorekeeper.web.services import services

from .cookies import DeviceCookies
from .devices import note_who
from .gate import gate

MAX_REQUEST_BYTES = 64 * 1024
HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'",
    ),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
]


def install(app: Flask, config: Config, cookie_name: str) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        SESSION_COOKIE_NAME=cookie_name,
        SESSION_COOKIE_PATH=config.url_prefix or "/",
        SESSION_COOKIE_SECURE=config.public_url.startswith("https:"),
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # The most that browsers allow. Joining or starting renews it.
        WTF_CSRF_TIME_LIMIT=None,  # The default hour is shorter than a night.
        WTF_CSRF_SSL_STRICT=False,  # It wants a referrer, and none is sent.
    )
    app.session_interface = DeviceCookies()
    app.before_request(_prepare)
    app.before_request(gate)
    CSRFProtect(app)
    app.after_request(note_who)
    app.after_request(_add_headers)
    wsgi: WSGIApplication = _mounted(app.wsgi_app, config.url_prefix) if config.url_prefix else app.wsgi_app
    if trusted := config.proxies:
        wsgi = ProxyFix(wsgi, x_for=trusted, x_proto=1, x_host=1, x_prefix=1)
    app.wsgi_app = wsgi  # type: ignore[method-assign,assignment]


def _prepare() -> None:
    services().follow_other_processes()
    if request.endpoint == "home.import_file":
        request.max_content_length = MAX_FILE_BYTES + MAX_REQUEST_BYTES


def _add_headers(response: Response) -> Response:
    response.headers.extend(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _mounted(app: WSGIApplication, prefix: str) -> WSGIApplication:
    """Serve under the public URL's path, whether or not the proxy strips it."""

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if f"{environ['PATH_INFO']}/".startswith(f"{prefix}/"):
            environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(prefix) or "/"
        environ["SCRIPT_NAME"] = prefix
        return app(environ, start_response)

    return mounted
