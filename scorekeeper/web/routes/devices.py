"""What only a night's host may do: put the join code on a big screen, replace codes, remove devices, delete."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rules import BadInput
from scorekeeper.store import access
from scorekeeper.web.access import joining
from scorekeeper.web.access.addresses import invite_addresses
from scorekeeper.web.access.devices import find_device
from scorekeeper.web.access.gate import current_admission, current_visit, needs
from scorekeeper.web.services import services

blueprint = Blueprint("hosting", __name__, url_prefix="/n/<night_id>")


@blueprint.post("/show-code")
@needs("host")
def show_code(night_id: str) -> ResponseReturnValue:
    app, address = services(), request.form.get("address", "")
    if address not in invite_addresses(app.config, request.url_root, by_host=True):
        raise BadInput("That is no longer one of this server’s addresses. Open Invite again.")
    if not (screen := find_device(night_id, request.form.get("device", ""), current_visit().crew_id)):
        raise BadInput("That screen is no longer in this night. Open Invite again.")
    with app.nights.changing_access(night_id) as connection:
        access.show_join_code(connection, night_id, screen, address)
    return redirect(url_for("night.invite", address=address), 303)


@blueprint.post("/hide-code")
@needs("host")
def hide_code(night_id: str) -> ResponseReturnValue:
    with services().nights.changing_access(night_id) as connection:
        access.hide_join_code(connection, night_id)
    return redirect(url_for("night.invite"), 303)


@blueprint.post("/replace-code")
@needs("host")
def replace_code(night_id: str) -> ResponseReturnValue:
    role = request.form.get("role")
    if role not in ("player", "watcher"):
        raise BadInput("Choose the join code or the watch code to replace.")
    joining.replace_code(night_id, [night_id], "player" if role == "player" else "watcher")
    return redirect(url_for("night.invite"), 303)


@blueprint.post("/remove-device")
@needs("host")
def remove_device(night_id: str) -> ResponseReturnValue:
    joining.remove_device(night_id, [night_id], request.form.get("device", ""))
    return redirect(url_for("night.access"), 303)


@blueprint.post("/sign-out")
@needs("host")
def sign_everyone_out(night_id: str) -> ResponseReturnValue:
    joining.sign_everyone_out(night_id, [night_id])
    return redirect(url_for("night.invite"), 303)


@blueprint.post("/delete")
@needs("host", even_if_damaged=True)
def delete(night_id: str) -> ResponseReturnValue:
    services().nights.delete(night_id, current_admission().crew_id)
    return redirect(url_for("home.home"), 303)
