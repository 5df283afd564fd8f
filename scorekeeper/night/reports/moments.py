"""What has just happened that the whole table should look up for."""

from typing import Literal, NamedTuple

from scorekeeper.night import events as e
from scorekeeper.night.actions.made_rules import owed
from scorekeeper.night.ledger import Ledger
from scorekeeper.night.state import Night, Round
from scorekeeper.rules.points import wins_for_a_rule

from .finish_line import finish_line
from .history import ruling_in_words

_STILL_FRESH = 4  # Entries. A phone can be told of several at once, and should not miss a moment among them.


class Moment(NamedTuple):
    seq: int
    kind: Literal["round", "social", "rule", "ruling"]
    headline: str
    detail: str
    streak: str = ""


def latest_moment(ledger: Ledger) -> Moment | None:
    moments = (moment_of(ledger, entry) for entry in reversed(ledger.recent[-_STILL_FRESH:]) if ledger.stands(entry))
    return next(filter(None, moments), None)


def moment_of(ledger: Ledger, entry: e.Entry) -> Moment | None:
    night, event = ledger.night, entry.event
    if night.last_round and night.last_round.ended_by == entry.seq:
        return _end_of_a_round(night, night.last_round)
    if isinstance(event, e.Drank) and event.cause == "social" and night.settings.drinks:
        return Moment(entry.seq, "social", "Social!", "Everyone drinks")
    if isinstance(event, e.RuleMade):
        return Moment(entry.seq, "rule", f"{ledger.name(event.maker)}’s new rule", event.text)
    if isinstance(event, e.AnyRuling):
        return Moment(entry.seq, "ruling", "Ruling", ruling_in_words(ledger, event))
    return None


def _end_of_a_round(night: Night, finished: Round) -> Moment:
    winner = finished.places[0]
    if night.lineup.president == winner:
        headline = f"{night.name(winner)} is {night.settings.ladder.president}"
    else:
        headline = f"{night.name(winner)} won"
    if night.is_short_handed:
        detail = "The next round waits for a third player."
    elif asshole := night.lineup.asshole:
        detail = f"{night.name(asshole)}, hat on. You deal."
    else:
        detail = f"The table picks its {night.settings.ladder.asshole}, who deals."
    if reached := finish_line(night):
        detail = reached.sentence
    return Moment(finished.ended_by, "round", headline, detail, _streak(night, finished))


def _streak(night: Night, finished: Round) -> str:
    wins, needed = finished.streak, wins_for_a_rule(night.settings)
    if wins < 2:
        return ""
    if any(earned.round == finished.id for earned in owed(night)):
        return f"{wins} in a row earns a new rule!"
    if needed and wins % needed == needed - 1:
        return f"{wins} in a row. 1 more for a rule."
    return f"{wins} in a row!"
