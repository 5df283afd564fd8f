"""Setting the seats or the pecking order by hand."""

from msgspec.structs import replace

from scorekeeper.night.commands import Rerank, Reseat, StayPut
from scorekeeper.night.events import Entry, Reranked, Reseated
from scorekeeper.night.replies import Fix, Refusal, Reply, same
from scorekeeper.night.state import Night
from scorekeeper.night.tap import Occasion
from scorekeeper.rules.words import listed

from .rounds import as_tapped, with_lineup


def reseat(night: Night, command: Reseat, occasion: Occasion) -> Reseated:
    if fix := _after_a_change(command, night.seats):
        raise Refusal(f"The seats have changed meanwhile, to {listed(map(night.name, night.seats))}.", fix)
    return Reseated(command.order)


def stay_put(night: Night, command: StayPut, occasion: Occasion) -> Reseated | Reply:
    if command.round != night.current.id:
        raise Refusal("That round has since ended or been redealt, so the seats are as shown.")
    if night.current.begun and as_tapped(night, occasion).moves_by_title:
        raise Refusal("Somebody has gone out since, so the seats are as shown. If they are wrong, set them by hand.")
    seats = tuple(player for player in night.lineup.ring(by_title=False) if player in night.order)
    return Reseated(seats) if night.moves_by_title else same("Nobody is moving.")


def check_reseated(night: Night, event: Reseated) -> None:
    _check_is_everyone(night, event.seats)


def reseated(night: Night, event: Reseated, entry: Entry) -> Night:
    return replace(night, lineup=replace(night.lineup, chairs=event.seats, seated_by_hand=True))


def rerank(night: Night, command: Rerank, occasion: Occasion) -> Reranked:
    if fix := _after_a_change(command, night.order):
        raise Refusal(f"The pecking order has changed meanwhile, to {listed(map(night.name, night.order))}.", fix)
    return Reranked(night.current.id, command.order)


def check_reranked(night: Night, event: Reranked) -> None:
    _check_is_everyone(night, event.order)


def reranked(night: Night, event: Reranked, entry: Entry) -> Night:
    return with_lineup(night, night.lineup.ranked_as(event.order))


def _after_a_change(command: Reseat | Rerank, now: tuple[str, ...]) -> Fix | None:
    """If the order is no longer what the form showed, the same choice among those who are playing now."""
    if not command.was or now in (command.was, command.order):
        return None
    mine = tuple(player for player in dict.fromkeys(command.order + now) if player in now)
    return Fix("Use my order", replace(command, order=mine, was=now))


def _check_is_everyone(night: Night, order: tuple[str, ...]) -> None:
    for player in order:
        if player not in night.order:
            raise Refusal(f"{night.name(player)} is not playing this round.")
    for player in night.order:
        if player not in order:
            raise Refusal(f"{night.name(player)} must appear exactly once.")
