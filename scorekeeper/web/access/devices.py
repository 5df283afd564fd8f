"""This browser as a device, and the names by which a host tells devices apart."""

import hashlib
import secrets
from contextlib import suppress
from typing import NamedTuple

from flask import Response, session

from scorekeeper.store import access
from scorekeeper.store.access import Device, Member
from scorekeeper.store.database import Unavailable
from scorekeeper.web.services import services

from .browsers import device_kind


class Listed(NamedTuple):
    """A device as a host's list shows it."""

    phone: str
    name: str
    member: Member


def device_id() -> str:
    """This browser's id, made now if it has none. It opens nothing until it is given a role."""
    if "device" not in session:
        session["device"] = secrets.token_urlsafe(12)
    return str(session["device"])


def device() -> Device:
    """This browser, whose owner has chosen to start or join. Its cookie holds no nights, so it never grows."""
    session.permanent = True
    return Device(device_id(), device_kind(), session.get("who", ""))


def phone_id(scope: str, device_id: str) -> str:
    """What the log and the pages call a device. It differs from night to night and opens nothing."""
    return hashlib.blake2s(f"{scope} {device_id}".encode(), digest_size=6).hexdigest()


def tag(crew_id: str, device_id: str) -> str:
    """Four characters that a device shows on its own Invite screen, and that a host sees beside it."""
    return phone_id(crew_id, device_id)[:4].upper()


def listed(member: Member, scope: str, crew_id: str, known_as: str) -> Listed:
    name = f"{member.kind} {tag(crew_id, member.device)}"
    if known_as:
        name = f"{known_as} ({name})"
    return Listed(phone_id(scope, member.device), name, member)


def find_device(scope: str, phone: str, *among: str) -> str | None:
    """The device that a page of `scope` calls `phone`, if it is still a member of it or of the other scopes."""
    members = access.members(services().database, scope, *among)
    return next((member.device for member in members if phone_id(scope, member.device) == phone), None)


def note_who(response: Response) -> Response:
    """Copy the player that this phone says it is from its cookie to where a host's list can read it."""
    if "device" in session and session.get("who") != session.get("noted"):
        with suppress(Unavailable):  # The next request tries again.
            access.set_who(services().database, session["device"], session["who"])
            session["noted"] = session["who"]
    return response
