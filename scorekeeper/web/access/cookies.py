"""The signed cookie that says which device a browser is. Reading it never depends on a clock.

A browser that has not started or joined anything is given a visitor's cookie, under another name. So no page replaces
a cookie that it could not read or was not sent: only `session.permanent`, which starting and joining set, does that.
"""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadSignature, URLSafeTimedSerializer

REMEMBERED_COOKIES = 8_192  # A phone sends the same one with every tap.


class DeviceCookies(SecureCookieSessionInterface):
    def __init__(self) -> None:
        self._read = lru_cache(REMEMBERED_COOKIES)(self._verified)

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        for name in self._names(app):
            with suppress(BadSignature):
                return self.session_class(self._read(app, request.cookies.get(name, "")))
        return self.session_class()

    def _verified(self, app: Flask, cookie: str) -> Any:
        # Given a maximum age, this would also refuse a cookie that a slightly faster clock had signed.
        return self._signer(app).loads(cookie)

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if session.accessed:
            response.vary.add("Cookie")
        if not session.modified:
            return
        member, visitor = self._names(app)
        value = self._signer(app).dumps(dict(session))
        terms: dict[str, Any] = {
            "path": self.get_cookie_path(app),
            "secure": self.get_cookie_secure(app),
            "httponly": True,
            "samesite": "Lax",
        }
        # Max-Age is counted on the browser's clock, so a server that has the wrong year cannot end a cookie early.
        response.set_cookie(member if session.permanent else visitor, value, app.permanent_session_lifetime, **terms)
        if session.permanent and visitor in request.cookies:
            response.delete_cookie(visitor, **terms)

    def _names(self, app: Flask) -> tuple[str, str]:
        return self.get_cookie_name(app), f"{self.get_cookie_name(app)}-visitor"

    def _signer(self, app: Flask) -> URLSafeTimedSerializer:
        signer = self.get_signing_serializer(app)
        assert signer, "The app has no secret key."
        return signer
