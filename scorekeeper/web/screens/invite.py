"""Inviting phones, and the host's list of those that came."""

from flask import request

from scorekeeper.night.reports.history import phone_name
from scorekeeper.store import access
from scorekeeper.web.access.addresses import invite_addresses, qr_image, reaches_phones
from scorekeeper.web.access.gate import phone_id

from .view import Context, Screen, View


def _invite(view: View) -> Context:
    visit = view.visit
    if visit.role == "follower":
        return {}
    addresses = invite_addresses(view.app.config, request.url_root, visit.role == "host")
    address = picked if (picked := view.args.get("address", "")) in addresses else addresses[0]
    codes = access.codes(view.app.database, visit.night_id)
    join_code = codes["player"] if visit.may_record else None
    return {
        "addresses": addresses,
        "address": address,
        "reachable": reaches_phones(address),
        "join_code": join_code,
        "watch_code": codes["watcher"],
        "qr": qr_image(f"{address}/join/{join_code or codes['watcher']}"),
        "on_board": bool(visit.board_address),
    }


def _access(view: View) -> Context:
    ledger, night_id = view.ledger, view.visit.night_id
    devices = []
    for member in access.members(view.app.database, night_id):
        phone = phone_id(night_id, member.device)
        latest = ledger.night.latest.get(phone)
        name = phone_name(ledger, phone, latest.who if latest else "") if phone in ledger.phones else ""
        devices.append((phone, name, member))
    return {"devices": devices}


SCREENS = [
    Screen("invite", "Invite", _invite, "invite", live="still"),
    Screen("access", "Devices", _access, needs="host", live="still"),
]
