"""Apply one stored entry to a night. This never refuses: what is in the log has happened."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from . import events
from .actions import (
    corrections,
    dealing,
    drinks,
    ending,
    finishing,
    house_rules,
    made_rules,
    players,
    revolution,
    rulings,
    seating,
)
from .actions.rounds import end_round
from .events import Entry
from .state import Night

_EFFECTS: dict[type, Callable[[Night, Any, Entry], Night]] = {
    events.Started: players.started,
    events.WentOut: finishing.went_out,
    events.CameLast: finishing.came_last,
    events.Demoted: finishing.demoted,
    events.FinishersReordered: finishing.finishers_reordered,
    events.Redealt: dealing.redealt,
    events.DealChosen: dealing.deal_chosen,
    events.RevolutionMarked: revolution.revolution_marked,
    events.DealerPicked: dealing.dealer_picked,
    events.RoundCorrected: corrections.round_corrected,
    events.RoundStruck: corrections.round_struck,
    events.RoundInserted: corrections.round_inserted,
    events.Joined: players.joined,
    events.DealtIn: players.dealt_in,
    events.Left: players.left,
    events.Renamed: players.renamed,
    events.Reseated: seating.reseated,
    events.Reranked: seating.reranked,
    events.SettingsChanged: house_rules.settings_changed,
    events.DrinkingSet: drinks.drinking_set,
    events.Drank: drinks.drank,
    events.RuleMade: made_rules.rule_made,
    events.RuleWaived: made_rules.rule_waived,
    events.RuleSettled: made_rules.rule_settled,
    events.RulingShown: rulings.ruled,
    events.Ruled: rulings.ruled,
    events.Overruled: rulings.overruled,
    events.Ended: ending.ended,
    events.Reopened: ending.reopened,
}


def apply(night: Night, entry: Entry) -> Night:
    event, night = entry.event, effect(night, entry)
    if isinstance(event, events.Started):
        return night
    if isinstance(event, events.MayEndRound) and event.result:
        night = end_round(night, event.result, entry)
    return replace(night, latest=night.latest | {entry.phone: entry})


def effect(night: Night, entry: Entry) -> Night:
    """The entry's own effect, before any round that it ends is closed."""
    return _EFFECTS[type(entry.event)](night, entry.event, entry)
