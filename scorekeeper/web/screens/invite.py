"""Inviting phones, and the host's list of those that came."""

from flask import request

from scorekeeper.night.reports.history import phone_name
from scorekeeper.store import access
from scorekeeper.store.access import Member
from scorekeeper.web.access.addresses import invite_addresses, picked_address, qr_image, reaches_phones
from scorekeeper.web.access.devices import Listed, device_id, listed, phone_id, tag

from .view import Context, Screen, View


def _invite(view: View) -> Context:
    visit = view.visit
    if visit.role == "follower":
        return {}
    addresses, address = _addresses(view)
    codes = access.codes(view.app.database, visit.night_id)
    join_code = codes["player"] if visit.may_record else None
    return {
        "addresses": addresses,
        "address": address,
        "reachable": reaches_phones(address),
        "join_code": join_code,
        "watch_code": codes["watcher"],
        "qr": qr_image(f"{address}/join/{join_code or codes['watcher']}"),
        "tag": tag(visit.crew_id, device_id()),
        "showing": _showing_the_code(view) if visit.role == "host" else None,
    }


def _addresses(view: View) -> tuple[list[str], str]:
    """Those that this device may be shown, and the one that it picked."""
    addresses = invite_addresses(view.app.config, request.url_root, view.visit.role == "host")
    return addresses, picked_address(addresses, view.args)


def _showing_the_code(view: View) -> Listed | None:
    device = access.board_device(view.app.database, view.visit.night_id)
    return next((each for each in _devices(view) if each.member.device == device), None)


def _pick_screen(view: View) -> Context:
    """A page of its own, since the TV usually joins while the host already has Invite open. Watchers come first."""
    screens = sorted(_devices(view), key=lambda each: each.member.role != "watcher")
    return {"screens": screens, "address": _addresses(view)[1]}


def _access(view: View) -> Context:
    guests = [each for each in _devices(view) if each.member.role != "host"]
    return {"devices": guests}


def _devices(view: View) -> list[Listed]:
    """Everyone in the night, once each and the newest first. A host who has also used a code is still a host."""
    visit, database = view.visit, view.app.database
    hosts = [member for member in access.members(database, visit.crew_id) if member.role == "host"]
    members = {member.device: member for member in [*access.members(database, visit.night_id), *hosts]}
    return [listed(each, visit.night_id, visit.crew_id, _known_as(view, each)) for each in reversed(members.values())]


def _known_as(view: View, member: Member) -> str:
    """What History calls the device, or would if it recorded something."""
    if member.device == device_id():
        return "This device"
    phone = phone_id(view.visit.night_id, member.device)
    latest = view.night.latest.get(phone)
    who = member.who or (latest.who if latest else "")
    if who in view.night.players:
        return phone_name(view.ledger, phone, who)
    return phone_name(view.ledger, phone) if phone in view.ledger.phones else ""


SCREENS = [
    Screen("invite", "Invite", _invite, "invite", live="still"),
    Screen("pick-screen", "Pick a screen", _pick_screen, "invite", needs="host", live="still"),
    Screen("access", "Devices", _access, needs="host", live="still"),
]
