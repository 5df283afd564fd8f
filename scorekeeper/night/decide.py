"""Turn a command into the event that it causes, or a reply that says why there is none."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from scorekeeper.night.actions import corrections, drinks, finishing, house_rules, made_rules, players, rulings, undo

from . import commands
from .commands import Command, End, Redo, Reopen, Undo
from .events import Ended, Entry, Event, MayEndRound, Reopened
from .evolve import step
from .ledger import Ledger
from .limits import MAX_EVENTS
from .replies import AlreadySo, Fix, NightEnded, Refusal
from .rounds import result_of
from .state import Night
from .tap import SAME_EVENT_MS, Tap

_DECIDERS: dict[type, Callable[[Night, Any, Tap], Event | AlreadySo]] = {
    commands.GoOut: finishing.go_out,
    commands.Demote: finishing.demote,
    commands.ReorderFinishers: finishing.reorder_finishers,
    commands.Redeal: finishing.redeal,
    commands.ChooseDeal: finishing.choose_deal,
    commands.PickDealer: finishing.pick_dealer,
    commands.CorrectRound: corrections.correct_round,
    commands.StrikeRound: corrections.strike_round,
    commands.InsertRound: corrections.insert_round,
    commands.AddPlayers: players.add_players,
    commands.BringBack: players.bring_back,
    commands.Leave: players.leave,
    commands.Rename: players.rename,
    commands.Reseat: players.reseat,
    commands.Rerank: players.rerank,
    commands.ChangeSettings: house_rules.change_settings,
    commands.SetDrinking: drinks.set_drinking,
    commands.Drink: drinks.drink,
    commands.MakeRule: made_rules.make_rule,
    commands.SettleRule: made_rules.settle_rule,
    commands.ShowRuling: rulings.show_ruling,
    commands.Overrule: rulings.overrule,
}


def decide(ledger: Ledger, command: Command, tap: Tap) -> Event | AlreadySo:
    """Raises BadInput, as does `ledger.extend` if the event turns out not to fit."""
    night = ledger.night
    if isinstance(command, End):
        return _end(night, command, tap)
    if isinstance(command, Reopen):
        if not tap.by_host:
            raise Refusal("Only the host can reopen the night.")
        return Reopened() if night.ended else AlreadySo("The night is already open.")
    if night.ended and not _undoes_the_ending(night, command, tap):
        reopen = [Fix("Reopen the night", Reopen())] * tap.by_host
        raise NightEnded("The night has ended, so nothing more can be recorded until the host reopens it.", *reopen)
    if isinstance(command, Undo):
        return undo.undo(ledger, command, tap)
    if ledger.seq >= MAX_EVENTS:
        raise Refusal(f"A night holds at most {MAX_EVENTS:,} events. End it and start the next.")
    if isinstance(command, Redo):
        return undo.redo(ledger, command, tap)
    event = _DECIDERS[type(command)](night, command, tap)
    if isinstance(event, MayEndRound):
        event = replace(event, result=result_of(step(night, Entry(ledger.seq + 1, tap.at, tap.phone, "", event))))
    return event


def _end(night: Night, command: End, tap: Tap) -> Ended | AlreadySo:
    if night.ended:
        return AlreadySo("The night has already ended.")
    if not command.sure and any(entry.at > tap.at + SAME_EVENT_MS for entry in night.latest.values()):
        raise Refusal("Play has gone on since you tapped End the night.", Fix("End it anyway", End(sure=True)))
    return Ended()


def _undoes_the_ending(night: Night, command: Command, tap: Tap) -> bool:
    ending = ending_by(night, tap.phone)
    return isinstance(command, Undo) and ending is not None and command.action == ending.seq


def ending_by(night: Night, phone: str) -> Entry | None:
    """The entry that ended the night, if this phone made it."""
    last = max(night.latest.values(), key=lambda entry: entry.seq) if night.ended else None
    return last if last and last.phone == phone else None
