"""The ways to put one player's place right, each as a single command."""

from typing import NamedTuple

from scorekeeper.night.actions.finishing import correcting, correction, first_after_all, moved
from scorekeeper.night.commands import DealIn, ReorderFinishers, Undo
from scorekeeper.night.events import WentOut
from scorekeeper.night.replies import Fix
from scorekeeper.night.state import Night, Round
from scorekeeper.rules.words import ordinal


class Mending(NamedTuple):
    standing: str  # What is recorded now.
    likeliest: tuple[Fix, ...] = ()
    question: str = ""
    answers: tuple[Fix, ...] = ()


def in_this_round(night: Night, player: str) -> Mending:
    name, current = night.name(player), night.current
    if player in current.out:
        return _of_a_finisher(night, player)
    if player in night.fallen and night.presence(player) == "here":
        standing = f"{name} has fallen, since {night.name(current.out[0])} was first out"
        return Mending(standing, (first_after_all(night, player),))
    if player in night.places:
        return Mending(f"{name} has stopped playing, and takes {ordinal(night.places[player])} place")
    if night.presence(player) != "here":
        return Mending(f"{name} is not at the table")
    if night.is_short_handed:
        return Mending(f"{name} is waiting for a third player")
    if player in night.order:
        return Mending(f"{name} is not out yet")
    if current.begun:
        return Mending(f"{name} joins the next round")
    return Mending(f"{name} joins the next round", (Fix("The cards are not dealt yet", DealIn(current.id)),))


def _of_a_finisher(night: Night, player: str) -> Mending:
    name, out, place = night.name, night.current.out, night.places[player]

    def reordering(label: str, order: tuple[str, ...]) -> Fix:
        return Fix(label, ReorderFinishers(night.current.id, out, order))

    likeliest = [reordering(label, moved(out, player, to)) for label, to in _past_a_neighbour(night, out, place)]
    if night.presence(player) == "here":
        likeliest.append(reordering("Not out yet", tuple(other for other in out if other != player)))
    missed = tuple(reordering(f"Slip in {name(other)}", moved(out, other, place)) for other in night.live)
    question = f"Missed somebody just before {name(player)}?"
    return Mending(f"{name(player)} went out {ordinal(place)}", tuple(likeliest), question, missed)


def _past_a_neighbour(night: Night, order: tuple[str, ...], place: int) -> list[tuple[str, int]]:
    """A label and the place that it gives."""
    steps = []
    if place > 1:
        steps.append((f"Put ahead of {night.name(order[place - 2])}", place - 1))
    if place < len(order):
        steps.append((f"Put behind {night.name(order[place])}", place + 1))
    return steps


def in_a_finished_round(night: Night, index: int, player: str) -> Mending:
    finished, name = night.rounds[index], night.name(player)
    if player not in finished.places:
        return Mending(f"{name} did not play in round {index + 1}")
    if player in finished.shared:
        return Mending(f"{name} shares a place in round {index + 1}", (), "Mixed up?", _trades(night, finished, player))
    place = finished.places.index(player) + 1
    standing = f"{name} came {ordinal(place)} in round {index + 1}"
    not_out = _not_out_after_all(night, finished, player)
    if finished.shared:
        return Mending(standing, not_out, "Mixed up?", _trades(night, finished, player))
    steps = _past_a_neighbour(night, finished.places, place)
    likeliest = tuple(Fix(label, correction(finished, player, to)) for label, to in steps)
    further = [to for to in range(1, len(finished.places) + 1) if abs(to - place) > 1]
    answers = tuple(Fix(f"Make {name} {ordinal(to)}", correction(finished, player, to)) for to in further)
    return Mending(standing, likeliest + not_out, "Further off than that?", answers)


def _not_out_after_all(night: Night, finished: Round, player: str) -> tuple[Fix, ...]:
    """Taking back the tap that ended a round opens that round again."""
    ending = night.current.opened_by
    if night.current.begun or not ending or ending.seq != finished.ended_by:
        return ()
    if isinstance(ending.event, WentOut) and ending.event.player == player:
        return (Fix("Not out yet", Undo(ending.seq)),)
    return ()


def _trades(night: Night, finished: Round, player: str) -> tuple[Fix, ...]:
    """Where places are shared, moving along by one would invent a place. Trading with somebody invents none."""
    trades = []
    for other in finished.places:
        if other == player or {player, other}.issubset(finished.shared):
            continue
        instead = {player: other, other: player}
        places = tuple(instead.get(each, each) for each in finished.places)
        shared = tuple(instead.get(each, each) for each in finished.shared)
        trades.append(Fix(f"Trade with {night.name(other)}", correcting(finished, places, shared)))
    return tuple(trades)
