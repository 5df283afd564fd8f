"""The one place where a failure becomes a status and a sentence."""

from flask import Flask, current_app, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, NotFound

from scorekeeper.rules import BadInput
from scorekeeper.service.files import MAX_FILE_MB
from scorekeeper.service.ledgers import Unreadable
from scorekeeper.store.database import Damaged, Taken, Unavailable

from .access.gate import current_admission
from .pages import page, wants_a_part
from .services import services

FAILURES = (HTTPException, BadInput, Unavailable, Taken)


def install(app: Flask) -> None:
    for failure in FAILURES:
        app.register_error_handler(failure, _respond)
    # Flask's own line for a crash gives the path, and a join link's path is a code.
    app.log_exception = lambda exc_info: app.logger.error("Failed in %s", request.endpoint, exc_info=exc_info)  # type: ignore[method-assign]


def explain(error: Exception) -> tuple[int, str]:
    if isinstance(error, Unavailable):
        current_app.logger.error("The database is unavailable: %s", error)
        what = "Not saved" if request.method == "POST" else "Not available"
        machine = services().config.machine
        return 503, f"{what}: {machine.when_damaged if isinstance(error, Damaged) else machine.when_unavailable}"
    if isinstance(error, Taken):
        return 409, "Something else changed that at the same moment. Try again."
    if isinstance(error, CSRFError):
        return 400, "That form did not come from this app’s page in this browser. Allow cookies, reload and try again."
    if not isinstance(error, HTTPException):
        return 422, str(error)
    if error.code == 413:
        return 413, f"That is too big. The limit is {MAX_FILE_MB} MB for an imported file and 64 KB for anything else."
    if error.description == NotFound.description:
        return 404, "There is no such page."
    return error.code or 500, str(error.description)


def _respond(error: Exception) -> ResponseReturnValue:
    status, text = explain(error)
    if wants_a_part():
        return {"status": "failed", "say": text}, status
    if isinstance(error, Unreadable):
        return page("damaged.html", text=text, role=current_admission().role), status
    return page("error.html", text=text, status=status), status
