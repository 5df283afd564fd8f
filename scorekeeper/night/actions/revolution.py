"""Marking a revolution, so that every phone's referee starts from it."""

from msgspec.structs import replace

from scorekeeper.night.commands import MarkRevolution
from scorekeeper.night.events import Entry, RevolutionMarked
from scorekeeper.night.replies import Refusal, Reply, same
from scorekeeper.night.state import Night
from scorekeeper.night.tap import Occasion


def mark_revolution(night: Night, command: MarkRevolution, occasion: Occasion) -> RevolutionMarked | Reply:
    if command.round != night.current.id:
        return same("That round is over, and a revolution ends with its round.")
    if command.on and not night.settings.revolution:
        raise Refusal("This table’s house rules have no revolutions.")
    if command.on != night.current.revolution:
        return RevolutionMarked(command.round, command.on)
    return same("The revolution is marked already." if command.on else "There is no revolution on.")


def revolution_marked(night: Night, event: RevolutionMarked, entry: Entry) -> Night:
    return replace(night, current=replace(night.current, revolution=event.on))
