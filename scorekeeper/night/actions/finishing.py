"""The places in the round in progress: recording a finisher, losing track, demotion and reordering."""

from msgspec.structs import replace

from scorekeeper.night.commands import ComeLast, CorrectRound, Demote, ReorderFinishers
from scorekeeper.night.events import CameLast, Demoted, Entry, FinishersReordered, WentOut
from scorekeeper.night.replies import Fix, Refusal, Reply, same
from scorekeeper.night.state import Night, Round
from scorekeeper.night.tap import Occasion
from scorekeeper.rules.words import listed, ordinal

from .rounds import check_is_playing, once_dealt, with_the_fall


def moved(order: tuple[str, ...], player: str, place: int) -> tuple[str, ...]:
    others = tuple(other for other in order if other != player)
    return (*others[: place - 1], player, *others[place - 1 :])


def finish_in_words(night: Night, finished: Round) -> str:
    """Those who share their places are named apart, since their order is not known."""
    known = listed(night.name(player) for player in finished.places if player not in finished.shared)
    if not finished.shared:
        return known
    return f"{known}, with {listed(map(night.name, finished.shared))} sharing the places between"


def correcting(finished: Round, places: tuple[str, ...], shared: tuple[str, ...]) -> CorrectRound:
    """A correction that says how the round stood when it was offered."""
    return CorrectRound(finished.id, finished.places, places, shared, was_shared=finished.shared)


def correction(finished: Round, player: str, place: int) -> CorrectRound:
    """The correction that gives one player a known place and leaves the others as they are."""
    places = moved(finished.places, player, place)
    shared = tuple(other for other in places[1:-1] if other in finished.shared and other != player)
    return correcting(finished, places, shared)


def check_is_live(night: Night, player: str) -> None:
    check_is_playing(night, player)
    if player in night.current.demoted:
        raise Refusal(f"{night.name(player)} was demoted and already has a place.")


def check_went_out(night: Night, event: WentOut) -> None:
    check_is_live(night, event.player)
    if event.player in night.fallen and event.place > 1:
        first, name = night.name(night.current.out[0]), night.name(event.player)
        text = f"{name} fell when {first} went out first, and has a place already."
        raise Refusal(text, first_after_all(night, event.player))


def first_after_all(night: Night, fallen: str) -> Fix:
    out = night.current.out
    label = f"{night.name(fallen)} was out before {night.name(out[0])}"
    return Fix(label, ReorderFinishers(night.current.id, out, (fallen, *out)))


def went_out(night: Night, event: WentOut, entry: Entry) -> Night:
    return _with_finishers(night, moved(night.current.out, night.players[event.player].id, event.place))


def _with_finishers(night: Night, out: tuple[str, ...]) -> Night:
    night = _in_play(night, out)
    demoted = tuple(player for player in night.current.demoted if player not in out)
    return with_the_fall(replace(night, current=replace(night.current, out=out, demoted=demoted, begun=True)))


def _in_play(night: Night, placed: tuple[str, ...]) -> Night:
    """A place shows that the cards are dealt, and that whoever took it had some."""
    if missing := [player for player in placed if player not in night.order]:
        night = replace(night, lineup=night.lineup.dealing_in(missing))
    if night.current.begun:
        return night
    return replace(night, lineup=once_dealt(night))


def come_last(night: Night, command: ComeLast, occasion: Occasion) -> CameLast | Reply:
    name = night.name(command.player)
    if "+" in command.round:
        text = f"You tapped {name} as last in a later round, and round {night.number} is not over yet."
        raise Refusal(text, may_fit_later=True)
    if (index := night.index_of(command.round)) is not None:
        return _last_in_a_finished_round(night, index, command.player)
    return CameLast(command.round, command.player)


def _last_in_a_finished_round(night: Night, index: int, player: str) -> Reply:
    finished, name = night.rounds[index], night.name(player)
    if finished.places[-1] == player:
        return same(f"{name} is already last in round {index + 1}.")
    last = correction(finished, player, len(finished.places) + 1)
    raise Refusal(f"Round {index + 1} is over.", Fix(f"Make {name} last in round {index + 1}", last))


def check_came_last(night: Night, event: CameLast) -> None:
    """Someone who is at the bottom already may be named, and then all who are live share their places."""
    check_is_playing(night, event.player)
    if not night.current.out:
        raise Refusal("Tap who was first, then who was last.")
    if event.player in night.current.out:
        raise Refusal(f"{night.name(event.player)} went out {ordinal(night.places[event.player])}, so was not last.")


def came_last(night: Night, event: CameLast, entry: Entry) -> Night:
    return replace(night, current=replace(night.current, came_last=event.player))


def demote(night: Night, command: Demote, occasion: Occasion) -> Demoted | Reply:
    if (index := night.index_of(command.round)) is not None:
        return _last_in_a_finished_round(night, index, command.player)
    if command.round == night.current.id and command.player in night.current.demoted:
        return same(f"{night.name(command.player)} is already demoted.")
    return Demoted(command.round, command.player)


def check_demoted(night: Night, event: Demoted) -> None:
    check_is_live(night, event.player)


def demoted(night: Night, event: Demoted, entry: Entry) -> Night:
    night = _in_play(night, (event.player,))
    out = tuple(player for player in night.current.out if player != event.player)
    lowest_first = tuple(dict.fromkeys((*night.current.demoted, event.player)))
    return replace(night, current=replace(night.current, out=out, demoted=lowest_first))


def reorder_finishers(night: Night, command: ReorderFinishers, occasion: Occasion) -> FinishersReordered | Reply:
    out = night.current.out
    if (command.round, command.order) == (night.current.id, out):
        return same("That is the order already.")
    if (index := night.index_of(command.round)) is not None:
        finished = night.rounds[index]
        places = tuple(dict.fromkeys(command.order + finished.places))
        shared = tuple(player for player in finished.shared if player not in command.order)
        mine = correcting(finished, places, shared)
        raise Refusal(f"Round {index + 1} is over.", Fix(f"Correct round {index + 1} to this order", mine))
    if command.round == night.current.id and command.was != out:
        since = tuple(player for player in out if player not in command.was + command.order)
        again = Fix("Use my order", replace(command, was=out, order=command.order + since))
        raise Refusal(f"The finishers changed meanwhile, to {listed(map(night.name, out))}.", again)
    return FinishersReordered(command.round, command.was, command.order)


def check_finishers_reordered(night: Night, event: FinishersReordered) -> None:
    if event.was != night.current.out:
        raise Refusal("Those are not the finishers that were reordered.")
    for player in event.out:
        check_is_live(night, player)
    for player in event.was:
        if player not in event.out and night.presence(player) != "here":
            raise Refusal(f"{night.name(player)} has left the table, so cannot still be holding cards.")


def finishers_reordered(night: Night, event: FinishersReordered, entry: Entry) -> Night:
    return _with_finishers(night, event.out)
