"""Turn a command into the event that it causes, or a reply that says why there is none."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from . import commands
from .actions import (
    corrections,
    dealing,
    drinks,
    ending,
    finishing,
    going_out,
    house_rules,
    made_rules,
    players,
    revolution,
    rulings,
    seating,
)
from .actions.rounds import round_named
from .actions.undo import redo, undo
from .commands import Command, End, Redo, Reopen, Undo
from .events import Event
from .ledger import Ledger
from .replies import Reply
from .state import Night
from .tap import Occasion

_DECIDERS: dict[type, Callable[[Night, Any, Occasion], Event | Reply]] = {
    commands.GoOut: going_out.go_out,
    commands.ComeLast: finishing.come_last,
    commands.Demote: finishing.demote,
    commands.ReorderFinishers: finishing.reorder_finishers,
    commands.Redeal: dealing.redeal,
    commands.ChooseDeal: dealing.choose_deal,
    commands.MarkRevolution: revolution.mark_revolution,
    commands.PickDealer: dealing.pick_dealer,
    commands.CorrectRound: corrections.correct_round,
    commands.StrikeRound: corrections.strike_round,
    commands.InsertRound: corrections.insert_round,
    commands.AddPlayers: players.add_players,
    commands.BringBack: players.bring_back,
    commands.DealIn: players.deal_in,
    commands.Leave: players.leave,
    commands.Rename: players.rename,
    commands.Reseat: seating.reseat,
    commands.StayPut: seating.stay_put,
    commands.Rerank: seating.rerank,
    commands.ChangeSettings: house_rules.change_settings,
    commands.InventRule: house_rules.invent_rule,
    commands.DropRule: house_rules.drop_rule,
    commands.SetDrinking: drinks.set_drinking,
    commands.Drink: drinks.drink,
    commands.MakeRule: made_rules.make_rule,
    commands.WaiveRule: made_rules.waive_rule,
    commands.SettleRule: made_rules.settle_rule,
    commands.ShowRuling: rulings.show_ruling,
    commands.Overrule: rulings.overrule,
    commands.End: ending.end,
    commands.Reopen: ending.reopen,
}


def decide(ledger: Ledger, occasion: Occasion) -> Event | Reply:
    """Raises BadInput."""
    night, command = ledger.night, _with_its_round(ledger.night, occasion.tap.command)
    if not isinstance(command, End | Reopen):
        ending.check_is_open(night, occasion.tap)
    if isinstance(command, Undo):
        return undo(ledger, command, occasion)
    if isinstance(command, Redo):
        return redo(ledger, command, occasion)
    return _DECIDERS[type(command)](night, command, occasion)


def _with_its_round(night: Night, command: Command) -> Command:
    name = getattr(command, "round", "")
    return replace(command, round=round_named(night, name)) if "+" in name else command
