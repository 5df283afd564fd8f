"""The one gate. Every route says what role it needs, and a route that says nothing is shut."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar

from flask import abort, current_app, g, redirect, request, session, url_for
from werkzeug import Response

from scorekeeper.night.ledger import Ledger
from scorekeeper.service.ledgers import Unreadable
from scorekeeper.service.next_night import CARRIES_ON_MS
from scorekeeper.store import access, directory
from scorekeeper.store.access import RANK, Admission, Role
from scorekeeper.web.services import Services, services

F = TypeVar("F", bound=Callable[..., Any])
NOT_JOINED = "This phone has not joined, or has been signed out. To join, scan the QR code or type the join code."
_MOVED = "This crew’s nights have moved to another crew. Those that you could read are on the home page."
_TOO_LOW = {"player": "This phone can only watch. To record, join with the join code.", "host": "Only the host can."}


class Visit(NamedTuple):
    """One device let into one night."""

    night_id: str
    crew_id: str
    role: Role
    board_address: str  # Empty unless this device is the screen that shows the join code.
    ledger: Ledger
    is_in_crew: bool = False  # It may read the crew's record.
    next_night: str = ""  # The running night that this device has been brought along to, once this one has ended.

    @property
    def may_record(self) -> bool:
        return RANK[self.role] >= RANK["player"]


def needs(
    role: Role | Literal["anyone"], even_if_damaged: bool = False, even_if_empty: bool = False
) -> Callable[[F], F]:
    """The least role for a route, in the night or crew that its URL names.

    A route that works `even_if_damaged` may find no visit, so it reads `current_admission` instead. One that
    works `even_if_empty` also opens for a crew whose nights have all moved away.
    """

    def mark(view: F) -> F:
        view.needs = role, even_if_damaged, even_if_empty  # type: ignore[attr-defined]
        return view

    return mark


def gate() -> Response | None:
    if request.endpoint is None:
        return None  # No route matched, so Flask answers 404 or 405.
    view = current_app.view_functions[request.endpoint]
    needed, even_if_damaged, even_if_empty = view.needs  # type: ignore[union-attr]
    if needed == "anyone":
        return None
    names, device_id = request.view_args or {}, session.get("device", "")
    scope = names.get("night_id") or names["crew_id"]
    if not scope.isalnum():
        abort(404, NOT_JOINED)
    if "night_id" in names:
        g.role = _enter_night(scope, device_id, even_if_damaged)
    else:
        g.role = access.role_in(services().database, scope, device_id)
    if g.role is None:
        abort(404, NOT_JOINED)
    require(needed)
    if "crew_id" in names and not even_if_empty and not directory.has_nights(services().database, scope):
        if g.role != "host":
            abort(404, _MOVED)
        return redirect(url_for("moves.manage"), 303)
    return None


def require(role: Role) -> None:
    if RANK[g.role] < RANK[role]:
        abort(403, _TOO_LOW[role])


def _enter_night(night_id: str, device_id: str, even_if_damaged: bool) -> Role | None:
    g.admission = found = access.admission(services().database, night_id, device_id)
    if not found:
        return None
    try:
        g.visit = _visit(services(), night_id, device_id, found)
    except Unreadable:
        if even_if_damaged and found.role != "follower":
            return found.role
        raise
    return found.role if g.visit else None


def admit(app: Services, night_id: str, device_id: str) -> Visit | None:
    """For a stream, whenever access may have changed."""
    found = access.admission(app.database, night_id, device_id)
    return _visit(app, night_id, device_id, found) if found else None


def _visit(app: Services, night_id: str, device_id: str, found: Admission) -> Visit | None:
    if found.role is None:
        return None
    ledger = app.nights.ledgers.as_found(night_id, found.head, found.last_tap)
    next_night = found.next_night if found.next_night and _goes_along(app, ledger, found.next_night, device_id) else ""
    is_in_crew = found.crew_role is not None
    return still_welcome(
        Visit(night_id, found.crew_id, found.role, found.board_address, ledger, is_in_crew, next_night)
    )


def _goes_along(app: Services, ledger: Ledger, next_night: str, device_id: str) -> bool:
    there = access.admission(app.database, next_night, device_id)
    if there is None or there.role in (None, "follower"):
        return False
    try:
        night = app.nights.ledgers.as_found(next_night, there.head, there.last_tap).night
    except Unreadable:
        return False
    # A host may open every night, and goes along only from one that was just played.
    is_of_the_table = there.night_role is not None or night.started_at - ledger.latest_at <= CARRIES_ON_MS
    return is_of_the_table and not night.ended


def still_welcome(visit: Visit) -> Visit | None:
    """A follower reads past nights only, and nobody is led away from a night that has been reopened."""
    if visit.ledger.night.ended:
        return visit
    if visit.role == "follower":
        return None
    return visit._replace(next_night="") if visit.next_night else visit


def current_visit() -> Visit:
    visit: Visit = g.visit
    return visit


def current_admission() -> Admission:
    admission: Admission = g.admission
    return admission
