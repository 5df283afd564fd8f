"""Whether today's rules let an event follow a night. It guards a new tap and finds what depends on an undo.

Reading a stored night or an export never comes here, so a refusal can be added without breaking either.
"""

from collections.abc import Callable
from typing import Any

from . import events
from .actions import dealing, drinks, finishing, house_rules, made_rules, players, seating
from .actions.rounds import check_result
from .apply import effect
from .events import Entry
from .state import Night

_CHECKS: dict[type, Callable[[Night, Any], None]] = {
    events.WentOut: finishing.check_went_out,
    events.CameLast: finishing.check_came_last,
    events.Demoted: finishing.check_demoted,
    events.FinishersReordered: finishing.check_finishers_reordered,
    events.DealerPicked: dealing.check_dealer_picked,
    events.Joined: players.check_joined,
    events.DealtIn: players.check_dealt_in,
    events.Left: players.check_left,
    events.Renamed: players.check_renamed,
    events.Reseated: seating.check_reseated,
    events.Reranked: seating.check_reranked,
    events.SettingsChanged: house_rules.check_settings_changed,
    events.Drank: drinks.check_drank,
    events.RuleSettled: made_rules.check_rule_settled,
}


def check(night: Night, entry: Entry) -> None:
    """Raises BadInput."""
    check_event(night, entry)
    if isinstance(entry.event, events.MayEndRound):
        check_result(effect(night, entry), entry.event.result)


def check_event(night: Night, entry: Entry) -> None:
    """The same, leaving aside how it ends the round."""
    if check_of_its_kind := _CHECKS.get(type(entry.event)):
        check_of_its_kind(night, entry.event)
