"""The password without which a server that has one starts no crew and imports no night. A browser types it once."""

import hmac
import unicodedata

from flask import abort, current_app, request, session

from scorekeeper.web.services import services

from .rate_limits import WRONG_PASSWORDS

_WRONG = "That is not this server’s password. Ask whoever runs it. Joining a night needs none."


def needs_password() -> bool:
    password = services().config.start_password
    return bool(password) and session.get("may_start") != _proof(password)


def check_password() -> None:
    """Refuse a browser that has not given the password, in this form or before. Wrong guesses are limited."""
    if not needs_password():
        return
    WRONG_PASSWORDS.check()
    proof = _proof(request.form.get("password", ""))
    if not hmac.compare_digest(proof, _proof(services().config.start_password)):
        WRONG_PASSWORDS.spend()
        abort(403, _WRONG)
    session["may_start"] = proof


def _proof(password: str) -> str:
    """What the cookie holds. It says nothing of the password, and stops working when that is changed."""
    as_meant = unicodedata.normalize("NFKC", password).strip()
    key = f"start password {current_app.secret_key!s}".encode()
    return hmac.new(key, as_meant.encode(errors="replace"), "sha256").hexdigest()[:24]
