"""A crew's standing invitation: a host making and printing it, and a device waiting by it for the next night."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rules import BadInput
from scorekeeper.store import access, directory
from scorekeeper.store.access import NIGHT_ROLES
from scorekeeper.web.access.addresses import invite_addresses, picked_address, qr_image, reaches_phones
from scorekeeper.web.access.gate import needs
from scorekeeper.web.access.joining import awaited_code, let_in
from scorekeeper.web.pages import page
from scorekeeper.web.services import htmx, services

blueprint = Blueprint("invitations", __name__)
REFRESH_SECONDS = 4


@blueprint.get("/c/<crew_id>/invitation")
@needs("host")
def standing(crew_id: str) -> str:
    app = services()
    addresses = invite_addresses(app.config, request.url_root, by_host=True)
    address = picked_address(addresses, request.args)
    return page(
        "crew/invitation.html",
        crew=app.crews.load(crew_id),
        codes=access.codes(app.database, crew_id),
        addresses=addresses,
        address=address,
        reachable=reaches_phones(address),
        qr=qr_image,
    )


@blueprint.post("/c/<crew_id>/invitation")
@needs("host")
def change(crew_id: str) -> ResponseReturnValue:
    database, action = services().database, request.form.get("do")
    with database.sole_transaction() as connection:
        is_on = access.has_code(connection, crew_id, "player")
        if action == "make":
            if not is_on:  # From a page left open, it must not replace one that has been printed since.
                access.issue_codes(connection, crew_id, *NIGHT_ROLES)
        elif action == "switch-off":
            access.retire_codes(connection, crew_id, *NIGHT_ROLES)
        elif action in NIGHT_ROLES and is_on:
            access.issue_codes(connection, crew_id, action)
        else:
            raise BadInput("That is no longer possible. Open the standing invitation again.")
    return redirect(url_for("invitations.standing"), 303)


@blueprint.get("/waiting")
@needs("anyone")
def wait() -> ResponseReturnValue:
    """The page loads itself again until a night starts, which needs no script and so works on any TV."""
    here = url_for("invitations.wait")
    if htmx.boosted:
        return "", {"HX-Redirect": here}  # Only a page that the browser loaded itself is refreshed.
    if not (code := awaited_code()):
        return redirect(url_for("home.home"), 303)
    if (destination := let_in(code)) != here:
        return redirect(destination, 303)
    name = directory.crew_name(services().database, code.scope)
    return page("waiting.html", crew_name=name), {"Refresh": str(REFRESH_SECONDS)}
