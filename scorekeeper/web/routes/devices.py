"""What only a night's host may do: put the join code on the big screen, replace codes, remove devices, delete."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rules import BadInput
from scorekeeper.store import access, directory
from scorekeeper.web.access.addresses import invite_addresses
from scorekeeper.web.access.gate import current_visit, needs, shut_out
from scorekeeper.web.services import services

blueprint = Blueprint("hosting", __name__, url_prefix="/n/<night_id>")


@blueprint.post("/show-code")
@needs("host")
def show_code(night_id: str) -> ResponseReturnValue:
    app, address = services(), request.form.get("address", "")
    if address and address not in invite_addresses(app.config, request.url_root, by_host=True):
        raise BadInput("That is no longer one of this server’s addresses. Open Invite again.")
    with app.nights.changing_access(night_id) as connection:
        directory.set_board_address(connection, night_id, address)
    return redirect(url_for("night.invite", night_id=night_id, address=address or None), 303)


@blueprint.post("/replace-codes")
@needs("host")
def replace_codes(night_id: str) -> ResponseReturnValue:
    with services().nights.changing_access(night_id) as connection:
        access.issue_codes(connection, night_id, "player", "watcher")
        directory.set_board_address(connection, night_id, "")
    return redirect(url_for("night.invite", night_id=night_id), 303)


@blueprint.post("/remove-device")
@needs("host")
def remove_device(night_id: str) -> ResponseReturnValue:
    shut_out(night_id, [night_id], request.form.get("device", ""))
    return redirect(url_for("night.access", night_id=night_id), 303)


@blueprint.post("/delete")
@needs("host")
def delete(night_id: str) -> ResponseReturnValue:
    services().nights.delete(night_id, current_visit().crew_id)
    return redirect(url_for("home.home"), 303)
