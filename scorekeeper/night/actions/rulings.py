"""The referee's rulings, shown to the table and perhaps overruled by it."""

from msgspec.structs import replace

from scorekeeper.night.commands import Overrule, ShowRuling
from scorekeeper.night.events import AnyRuling, Entry, Overruled, RulingShown
from scorekeeper.night.replies import Refusal, Reply, same
from scorekeeper.night.reports.court import court_of
from scorekeeper.night.state import Night
from scorekeeper.night.tap import Occasion
from scorekeeper.referee.facts import rule_on
from scorekeeper.referee.questions import read_question


def show_ruling(night: Night, command: ShowRuling, occasion: Occasion) -> RulingShown | Reply:
    event = RulingShown(rule_on(read_question(command.question), court_of(night)))
    if night.ruling and night.ruling.event == event and night.ruling.seq not in night.overruled:
        return same("The table has already been shown that ruling.")
    return event


def ruled(night: Night, event: AnyRuling, entry: Entry) -> Night:
    return replace(night, ruling=entry)


def overrule(night: Night, command: Overrule, occasion: Occasion) -> Overruled | Reply:
    if command.ruling in night.overruled:
        return same("That ruling is already overruled.")
    entry = occasion.entry(command.ruling)
    if not entry or not isinstance(entry.event, AnyRuling):
        raise Refusal("There is no such ruling in this night.")
    return Overruled(entry.seq)


def overruled(night: Night, event: Overruled, entry: Entry) -> Night:
    return replace(night, overruled=night.overruled | {event.ruling})
