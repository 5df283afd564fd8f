"""Ending the night, and reopening it."""

from msgspec.structs import replace

from scorekeeper.night.commands import End, Reopen, Undo
from scorekeeper.night.events import Ended, Entry, Reopened
from scorekeeper.night.replies import Fix, Refusal, Reply, same
from scorekeeper.night.state import Night
from scorekeeper.night.tap import SAME_EVENT_MS, Occasion, Tap


def end(night: Night, command: End, occasion: Occasion) -> Ended | Reply:
    if night.ended:
        return same("The night has already ended.")
    if not command.sure and any(entry.at > occasion.tap.at + SAME_EVENT_MS for entry in occasion.since):
        raise Refusal("Play has gone on since you tapped End the night.", Fix("End it anyway", End(sure=True)))
    return Ended()


def ended(night: Night, event: Ended, entry: Entry) -> Night:
    return replace(night, ended=True)


def reopen(night: Night, command: Reopen, occasion: Occasion) -> Reopened | Reply:
    if not occasion.tap.by_host:
        raise Refusal("Only the host can reopen the night.")
    return Reopened() if night.ended else same("The night is already open.")


def reopened(night: Night, event: Reopened, entry: Entry) -> Night:
    return replace(night, ended=False)


def ending_by(night: Night, phone: str) -> Entry | None:
    """The entry that ended the night, if this phone made it."""
    entry = night.latest.get(phone)
    is_the_last = night.ended and entry is max(night.latest.values(), key=lambda latest: latest.seq)
    return entry if is_the_last else None


def check_is_open(night: Night, tap: Tap) -> None:
    """The phone that ended the night may still take that back."""
    if not night.ended:
        return
    ending = ending_by(night, tap.phone)
    if ending and isinstance(tap.command, Undo) and tap.command.action == ending.seq:
        return
    text = "The night has ended, so nothing more can be recorded until the host reopens it."
    if tap.by_host:
        raise Refusal(text, Fix("Reopen the night", Reopen()), may_fit_later=True)
    raise Refusal(text, may_fit_later=True)
