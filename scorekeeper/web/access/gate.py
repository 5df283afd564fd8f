"""The one gate. Every route says what role it needs, and a route that says nothing is shut."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar

from flask import abort, current_app, g, request, session

from scorekeeper.night.ledger import Ledger
from scorekeeper.store import access
from scorekeeper.store.access import RANK, Role
from scorekeeper.web.services import Services, services

F = TypeVar("F", bound=Callable[..., Any])
NOT_JOINED = "This phone has not joined that, or is no longer in it. Scan the QR code or type the code to join."
_TOO_LOW = {"player": "This phone can only watch. To record, join with the join code.", "host": "Only the host can."}


class Visit(NamedTuple):
    """One device let into one night."""

    night_id: str
    crew_id: str
    role: Role
    board_address: str  # Empty unless this device is the screen that shows the join code.
    ledger: Ledger

    @property
    def may_record(self) -> bool:
        return RANK[self.role] >= RANK["player"]


def needs(role: Role | Literal["anyone"]) -> Callable[[F], F]:
    """The least role for a route, in the night or crew that its URL names."""

    def mark(view: F) -> F:
        view.needs = role  # type: ignore[attr-defined]
        return view

    return mark


def gate() -> None:
    if request.endpoint is None:
        return  # No route matched, so Flask answers 404 or 405.
    needed = current_app.view_functions[request.endpoint].needs  # type: ignore[union-attr]
    if needed == "anyone":
        return
    names, device_id = request.view_args or {}, session.get("device", "")
    scope = names.get("night_id") or names["crew_id"]
    if not scope.isalnum():
        abort(404, NOT_JOINED)
    if "night_id" in names:
        g.visit = admit(services(), scope, device_id)
        g.role = g.visit and g.visit.role
    else:
        g.role = access.role_in(services().database, scope, device_id)
    if g.role is None:
        abort(404, NOT_JOINED)
    require(needed)


def require(role: Role) -> None:
    if RANK[g.role] < RANK[role]:
        abort(403, _TOO_LOW[role])


def admit(app: Services, night_id: str, device_id: str) -> Visit | None:
    """The stream calls this too, whenever access may have changed."""
    found = access.admission(app.database, night_id, device_id)
    if not found or not (role := "host" if found.crew_role == "host" else found.night_role or found.crew_role):
        return None
    return still_welcome(
        Visit(night_id, found.crew_id, role, found.board_address, app.nights.ledger(night_id, found.head))
    )


def still_welcome(visit: Visit) -> Visit | None:
    """A follower reads past nights only."""
    return visit if visit.role != "follower" or visit.ledger.night.ended else None


def current_visit() -> Visit:
    visit: Visit = g.visit
    return visit
