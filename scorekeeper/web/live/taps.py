"""A posted form: read it as a tap, and send that down the write path."""

import hashlib
import re
from functools import partial
from typing import Any

from flask import request, session

from scorekeeper.night.commands import Command
from scorekeeper.night.events import Joined
from scorekeeper.night.replies import Reply, refused
from scorekeeper.night.tap import Tap
from scorekeeper.rules import BadInput
from scorekeeper.web.forms import command_fields, read_command
from scorekeeper.web.pages import PAGE_TAP
from scorekeeper.web.screens.view import View

from .frame import Phone

MAX_AGE_MS = 7 * 86_400_000


def submit(view: View, phone: Phone) -> tuple[View, Reply]:
    """The view after the tap, and what to tell the phone. Raises Unavailable."""
    visit = view.visit
    people = partial(view.app.crews.identify, visit.crew_id, tonight=view.night.players.values())
    is_someone_else = partial(view.app.crews.is_someone_else, visit.crew_id)
    try:
        tap = _read_tap(view, phone)
        ledger, reply = view.app.nights.submit(visit.night_id, view.ledger.seq, tap, people, is_someone_else)
    except BadInput as error:
        return view, refused(error)
    if "me" in request.form:
        for entry in ledger.recent:
            if entry.seq == reply.stored and isinstance(entry.event, Joined):
                session["who"] = entry.event.people[0].id
    return view.at(ledger), reply


def for_the_phone(reply: Reply) -> dict[str, Any]:
    """The reply as a page or its script shows it, with each fix as a form's fields."""
    return reply._asdict() | {"fixes": [(fix.label, command_fields(fix.command)) for fix in reply.fixes]}


def _read_tap(view: View, phone: Phone) -> Tap:
    command = read_command(request.form)
    # The phone sends how long ago it was tapped, not when, since its clock may be wrong.
    age = max(0, min(request.form.get("age", 0, int), MAX_AGE_MS))
    # A tap made just now comes after everything in the log, whatever its page was showing.
    seen = request.form.get("seen", 0, int) if age else view.ledger.seq
    at, by_host = view.app.nights.clock.now() - age, view.visit.role == "host"
    return Tap(command, phone.id, _tap_id(command), at, seen, by_host, phone.who)


def _tap_id(command: Command) -> str:
    tap = request.form.get("tap", "")
    if not re.fullmatch(r"[\w-]{1,48}", tap, re.ASCII):
        raise BadInput("That tap has no id. Reload the page and try again.")
    if tap.startswith(PAGE_TAP):  # Every form on a page has the same one, and Back can bring the page up again.
        return f"{tap}.{hashlib.blake2s(repr(command).encode(), digest_size=6).hexdigest()}"
    return tap
