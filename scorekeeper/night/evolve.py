"""Apply one entry to a night, or refuse it if it does not fit.

The same checks guard a new tap, find what depends on an undone action, and validate an imported file.
"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from scorekeeper.night.actions import corrections, drinks, finishing, house_rules, made_rules, players, rulings

from . import events
from .events import Entry
from .replies import Refusal
from .rounds import settle
from .state import Night

_STEPS: dict[type, Callable[[Night, Any, Entry], Night]] = {
    events.Started: players.started,
    events.WentOut: finishing.went_out,
    events.Demoted: finishing.demoted,
    events.FinishersReordered: finishing.finishers_reordered,
    events.Redealt: finishing.redealt,
    events.DealChosen: finishing.deal_chosen,
    events.DealerPicked: finishing.dealer_picked,
    events.RoundCorrected: corrections.round_corrected,
    events.RoundStruck: corrections.round_struck,
    events.RoundInserted: corrections.round_inserted,
    events.Joined: players.joined,
    events.Left: players.left,
    events.Renamed: players.renamed,
    events.Reseated: players.reseated,
    events.Reranked: players.reranked,
    events.SettingsChanged: house_rules.settings_changed,
    events.DrinkingSet: drinks.drinking_set,
    events.Drank: drinks.drank,
    events.RuleMade: made_rules.rule_made,
    events.RuleSettled: made_rules.rule_settled,
    events.Ruled: rulings.ruled,
    events.Overruled: rulings.overruled,
    events.Ended: lambda night, event, entry: replace(night, ended=True),
    events.Reopened: lambda night, event, entry: replace(night, ended=False),
}


def evolve(night: Night, entry: Entry) -> Night:
    event = entry.event
    if isinstance(event, events.Started) == bool(night.key):
        raise Refusal("A night starts once, before anything else.")
    if night.ended != isinstance(event, events.Reopened):
        raise Refusal("The night has ended." if night.ended else "The night has not ended.")
    night = step(night, entry)
    if isinstance(event, events.Started):
        return night
    if isinstance(event, events.MayEndRound):
        night = settle(night, event.result, entry)
    return replace(night, latest=night.latest | {entry.phone: entry})


def step(night: Night, entry: Entry) -> Night:
    """The entry's own effect, before the round is ended."""
    return _STEPS[type(entry.event)](night, entry.event, entry)
