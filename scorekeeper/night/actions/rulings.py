"""The referee's rulings, shown to the table and perhaps overruled by it."""

from msgspec.structs import replace

from scorekeeper.night.commands import Overrule, ShowRuling
from scorekeeper.night.events import Entry, Overruled, Ruled
from scorekeeper.night.replies import AlreadySo, Refusal
from scorekeeper.night.state import Night
from scorekeeper.night.tap import Tap


def show_ruling(night: Night, command: ShowRuling, tap: Tap) -> Ruled | AlreadySo:
    event = Ruled(tap.rule_on(command.question), command.question)
    if night.ruling and night.ruling.event == event and night.ruling.seq not in night.overruled:
        return AlreadySo("That ruling is already on every phone.")
    return event


def ruled(night: Night, event: Ruled, entry: Entry) -> Night:
    return replace(night, ruling=entry)


def overrule(night: Night, command: Overrule, tap: Tap) -> Overruled | AlreadySo:
    if command.ruling in night.overruled:
        return AlreadySo("That ruling is already overruled.")
    for entry in tap.entries(command.ruling, command.ruling):
        if isinstance(entry.event, Ruled):
            return Overruled(entry.seq, entry.event.text)
    raise Refusal("There is no such ruling in this night.")


def overruled(night: Night, event: Overruled, entry: Entry) -> Night:
    return replace(night, overruled=night.overruled | {event.ruling})
