"""Inviting phones, and the host's list of those that came."""

from flask import request

from scorekeeper.night.reports.history import phone_name
from scorekeeper.store import access
from scorekeeper.store.access import Member
from scorekeeper.web.access.addresses import invite_addresses, qr_image, reaches_phones
from scorekeeper.web.access.devices import Listed, device_id, listed, phone_id, tag

from .view import Context, Screen, View


def _invite(view: View) -> Context:
    visit = view.visit
    if visit.role == "follower":
        return {}
    addresses = invite_addresses(view.app.config, request.url_root, visit.role == "host")
    address = picked if (picked := view.args.get("address", "")) in addresses else addresses[0]
    codes = access.codes(view.app.database, visit.night_id)
    join_code = codes["player"] if visit.may_record else None
    context = {
        "addresses": addresses,
        "address": address,
        "reachable": reaches_phones(address),
        "join_code": join_code,
        "watch_code": codes["watcher"],
        "qr": qr_image(f"{address}/join/{join_code or codes['watcher']}"),
        "tag": tag(visit.crew_id, device_id()),
    }
    if visit.role == "host":
        context |= _big_screens(view)
    return context


def _big_screens(view: View) -> Context:
    """The devices that could show the join code, the likeliest first, and the one that does."""
    screens = sorted(
        _devices(view), key=lambda each: (each.member.role != "watcher", each.member.device != device_id())
    )
    showing = access.board_device(view.app.database, view.visit.night_id)
    return {"screens": screens, "showing": next((each for each in screens if each.member.device == showing), None)}


def _access(view: View) -> Context:
    guests = [each for each in _devices(view) if each.member.role != "host"]
    return {"devices": guests, "crew_id": view.visit.crew_id}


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
    Screen("access", "Devices", _access, needs="host", live="still"),
]
