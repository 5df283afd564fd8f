"""A posted form: send its command down the write path, and word the answer."""

import hashlib
import re
from functools import partial
from typing import NamedTuple

from flask import request, session

from scorekeeper.clock import now
from scorekeeper.night.actions.house_rules import deal_differs
from scorekeeper.night.commands import Command, Demote, Redo
from scorekeeper.night.events import Entry, Joined, Left, Redealt, SettingsChanged, Undone
from scorekeeper.night.ledger import Ledger
from scorekeeper.night.replies import Fix, NightEnded, Refusal
from scorekeeper.night.reports.history import tell
from scorekeeper.rules import BadInput
from scorekeeper.rules.words import listed
from scorekeeper.service.nights import Sender
from scorekeeper.web.forms import Fields, command_fields, read_command
from scorekeeper.web.pages import PAGE_TAP
from scorekeeper.web.screens.night_court import ruling_sentence
from scorekeeper.web.screens.view import View

from .frame import Phone

MAX_AGE_MS = 7 * 86_400_000
REDEAL = "If the cards are dealt, redeal."


class Outcome(NamedTuple):
    status: str  # saved, same or refused
    say: str
    fixes: tuple[tuple[str, Fields], ...] = ()
    worth_saying: bool = True  # Whether `say` tells more than the screen does by changing.
    stored: int = 0
    place_unused: bool = False
    until_reopened: bool = False


def submit(view: View, phone: Phone) -> tuple[View, Outcome]:
    """The view after the tap, and what to tell the phone. Raises Unavailable."""
    visit = view.visit
    try:
        command = read_command(request.form)
        # The phone sends how long ago it was tapped, not when, since its clock may be wrong.
        at = now() - max(0, min(request.form.get("age", 0, int), MAX_AGE_MS))
        sender = Sender(phone.id, _tap_id(command), at, visit.role == "host", phone.who)
        identify = partial(view.app.crews.identify, visit.crew_id, tonight=view.night.players)
        rule_on = partial(ruling_sentence, view.night)
        receipt = view.app.nights.submit(visit.night_id, view.ledger.seq, command, sender, identify, rule_on)
    except BadInput as refusal:
        fixes = _offered(*refusal.fixes) if isinstance(refusal, Refusal) else ()
        return view, Outcome("refused", str(refusal), fixes, until_reopened=isinstance(refusal, NightEnded))
    ledger = receipt.ledger
    if same := receipt.already:
        return view.at(ledger), Outcome("same", same.text, _offered(*same.fixes), place_unused=same.place_unused)
    entry = next((entry for entry in reversed(ledger.recent) if entry.seq == receipt.seq), None)
    if entry is None:
        return view.at(ledger), Outcome("saved", "", stored=receipt.seq)
    if isinstance(entry.event, Joined) and "me" in request.form:
        session["who"] = entry.event.people[0].id
    return view.at(ledger), _saved(view.ledger, ledger, entry)


def _saved(before: Ledger, after: Ledger, entry: Entry) -> Outcome:
    event, advice = entry.event, _advice(before, after, entry)
    fixes = [Fix("Put it back", Redo(entry.seq))] * isinstance(event, Undone)
    if isinstance(event, Redealt) and (freed := [p for p in before.night.current.demoted if p in after.night.live]):
        advice = f"That lifts the demotion of {listed(map(after.name, freed))}."
        fixes = [Fix(f"Demote {after.name(p)} again", Demote(after.night.current.id, p)) for p in freed]
    said = advice if advice and isinstance(event, SettingsChanged) else f"{tell(after, entry)} {advice}".strip()
    return Outcome("saved", said, _offered(*fixes), bool(fixes or advice), entry.seq)


def _tap_id(command: Command) -> str:
    tap = request.form.get("tap", "")
    if not re.fullmatch(r"[\w-]{1,48}", tap, re.ASCII):
        raise BadInput("That tap has no id. Reload the page and try again.")
    if tap.startswith(PAGE_TAP):  # Every form on a page has the same one, and Back can bring the page up again.
        return f"{tap}.{hashlib.blake2s(repr(command).encode(), digest_size=6).hexdigest()}"
    return tap


def _offered(*fixes: Fix) -> tuple[tuple[str, Fields], ...]:
    return tuple((fix.label, command_fields(fix.command)) for fix in fixes)


def _advice(before: Ledger, after: Ledger, entry: Entry) -> str:
    event, current = entry.event, after.night.current
    if isinstance(event, SettingsChanged):
        said = ["The house rules changed."]
        if event.changes.get("drinks") == "no" and "cheat" in event.changes:
            said.append("A cheat is now demoted.")
        if current.begun and set(event.changes) != {"titles"}:
            said.append("Somebody is already out, so that applies from the next round.")
        elif deal_differs(before.night, after.night):
            said.append(f"That changes the deal. {REDEAL}")
        return " ".join(said)
    head_count_changed = len(before.night.table.order) != len(after.night.table.order)
    same_round = before.night.current.id == current.id
    return REDEAL if isinstance(event, Joined | Left) and head_count_changed and same_round else ""
