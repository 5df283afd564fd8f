"""Coming in by a code, and a host's ways to replace a code or put devices out."""

from collections.abc import Sequence

from flask import abort, session, url_for

from scorekeeper.clock import now
from scorekeeper.service.next_night import running_night
from scorekeeper.store import access, directory
from scorekeeper.store.access import Code, Role
from scorekeeper.web.services import services

from .devices import device, device_id, find_device
from .gate import admit
from .guests import is_new_guest
from .rate_limits import WRONG_CODES

_NO_SUCH_CODE = (
    "No night has that code. It may be mistyped. "
    "The code is eight letters and digits, on the Invite screen of any phone in the night."
)
_RETIRED = "That link or code has been replaced or switched off. Ask the host for the new one."
_BARRED = "The host removed this phone, so the codes from before then do not let it in. Ask the host for a new one."


def check_code(typed: str) -> Code:
    """The code that was typed, scanned or pasted, if it lets this device in. Wrong guesses are limited."""
    database, text = services().database, access.read_code(typed)
    # A crew's links are too long to guess, so other people's typos never keep a host out.
    limits = () if len(text) == access.CODE_LENGTH["host"] else WRONG_CODES
    for limit in limits:
        limit.check()
    if not (found := access.look_up(database, text)):
        for limit in limits:
            limit.spend()
        # An old code counts as a wrong guess like any other, and the reply says nothing of what it opened.
        abort(404, _RETIRED if access.is_retired(database, text) else _NO_SUCH_CODE)
    return _unless_barred(found)


def awaited_code() -> Code | None:
    """The standing code that this device has already given. That is no guess, so no limit can turn it away."""
    if "awaiting" not in session:
        return None
    return _unless_barred(access.look_up(services().database, session["awaiting"]) or abort(404, _RETIRED))


def _unless_barred(code: Code) -> Code:
    if access.is_barred(services().database, device_id(), code.text) and not _is_host(code.scope):
        abort(403, _BARRED)
    return code


def _is_host(scope: str) -> bool:
    """A removed device that has since been given the host link is welcome in all of the crew's nights."""
    database = services().database
    night = access.admission(database, scope, device_id())
    return access.role_in(database, night.crew_id if night else scope, device_id()) == "host"


def let_in(code: Code) -> str:
    """Give this device the code's role, and say which page it goes to."""
    app, scope, invitation = services(), code.scope, ""
    if code.is_standing:
        if not (running := running_night(app.crews, directory.nights_in(app.database, [code.scope]))):
            session["awaiting"] = code.text  # In the cookie, so that it does not stay in the address bar.
            return url_for("invitations.wait")
        session.pop("awaiting", None)
        scope, invitation = running.id, code.text
    with app.database.transaction() as connection:
        access.grant(connection, scope, device(), code.role, now(), invitation)
    if code.role in ("host", "follower"):
        return url_for("crew.record", crew_id=scope)
    if code.role == "watcher":
        return url_for("night.board", night_id=scope)
    visit = admit(app, scope, device_id())
    is_welcomed = visit and is_new_guest(visit, session.get("who", ""))
    return url_for("night.welcome" if is_welcomed else "night.table", night_id=scope)


def replace_code(scope: str, nights: Sequence[str], role: Role) -> None:
    with services().nights.changing_access(*nights) as connection:
        access.issue_codes(connection, scope, role)


def remove_device(scope: str, nights: Sequence[str], phone: str) -> None:
    """Put the device with this `phone_id` out of a night, or of a crew and its nights, and end its streams."""
    if (found := find_device(scope, phone)) and found != device_id():
        with services().nights.changing_access(*nights) as connection:
            access.expel(connection, {scope, *nights}, found)


def sign_everyone_out(scope: str, nights: Sequence[str]) -> None:
    """Everyone but this device, that is."""
    with services().nights.changing_access(*nights) as connection:
        access.sign_out(connection, {scope, *nights}, keeping=device_id())
