"""The deal: who deals round 1, which way the President wants it, and dealing again."""

from msgspec.structs import replace

from scorekeeper.night.commands import ChooseDeal, PickDealer, Redeal
from scorekeeper.night.events import DealChosen, DealerPicked, Entry, Redealt
from scorekeeper.night.replies import Fix, Refusal, Reply, same
from scorekeeper.night.state import Current, Night
from scorekeeper.night.tap import Occasion
from scorekeeper.rules.words import listed

from .rounds import check_is_playing, once_dealt, with_lineup


def redeal(night: Night, command: Redeal, occasion: Occasion) -> Redealt:
    out = night.current.out
    unseen = [night.name(player) for player in out if player not in command.was]
    if command.round == night.current.id and unseen:
        text = f"{listed(unseen)} went out meanwhile, and restarting the round would clear that."
        raise Refusal(text, Fix("Restart it anyway", replace(command, was=out)))
    return Redealt(command.round)


def redealt(night: Night, event: Redealt, entry: Entry) -> Night:
    lineup = once_dealt(night).dealt_again(is_new_round=False)
    current = Current(
        night.round_id(entry.seq), dealt=night.current.dealt, opened_at=entry.seq, tally=night.current.tally
    )
    return with_lineup(replace(night, current=current, settings=night.next_settings), lineup)


def choose_deal(night: Night, command: ChooseDeal, occasion: Occasion) -> DealChosen | Reply:
    if (command.round, command.dealt) == (night.current.id, night.current.dealt):
        return same("")
    return DealChosen(command.round, command.dealt)


def deal_chosen(night: Night, event: DealChosen, entry: Entry) -> Night:
    return replace(night, current=replace(night.current, dealt=event.dealt))


def pick_dealer(night: Night, command: PickDealer, occasion: Occasion) -> DealerPicked | Reply:
    if night.lineup.ranked:
        raise Refusal(f"The {night.settings.ladder.asshole} deals now.")
    return same("") if command.player == night.first_dealer else DealerPicked(command.player)


def check_dealer_picked(night: Night, event: DealerPicked) -> None:
    check_is_playing(night, event.player)


def dealer_picked(night: Night, event: DealerPicked, entry: Entry) -> Night:
    return replace(night, first_dealer=event.player)
