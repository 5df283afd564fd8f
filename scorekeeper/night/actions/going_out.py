"""What a tap on "is out" means: a place, a repeat of another phone's tap, a bounce, or a tap for another round."""

from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.night.commands import GoOut, ReorderFinishers
from scorekeeper.night.events import RoundCorrected, WentOut
from scorekeeper.night.replies import Fix, Refusal, Reply, same
from scorekeeper.night.state import Night, Round
from scorekeeper.night.tap import SAME_EVENT_MS, Occasion, Tap
from scorekeeper.rules.words import ordinal

from .finishing import check_is_live, correction, finish_in_words, moved
from .rounds import finishers_since

BOUNCE_MS = 600
CONFIRM_MS = 15_000


def go_out(night: Night, command: GoOut, occasion: Occasion) -> WentOut | RoundCorrected | Reply:
    current = night.current
    if (index := night.index_of(command.round)) is not None:
        return _in_a_finished_round(night, index, command, occasion)
    if command.round != current.id:
        raise _in_no_known_round(night, command)
    place = _place_by_time(current.out, command, occasion)
    if command.player in current.out:
        return _already_out(night, command.player, place)
    check_is_live(night, command.player)
    if not command.sure and (stray := _after_the_whistle(night, command, occasion.tap)):
        return stray
    return WentOut(current.id, command.player, place, ahead_of=len(current.out) + 1 - place)


def _place_by_time(order: Sequence[str], command: GoOut, occasion: Occasion) -> int:
    """Ahead of those who were tapped later, but never ahead of the place that the phone showed."""
    later, others = finishers_since(command.round, occasion), [player for player in order if player != command.player]
    place = order.index(command.player) + 1 if command.player in order else len(order) + 1
    while place > 1 and others[place - 2] in later:
        place -= 1
    return max(place, min(command.place, len(others) + 1))


def _already_out(night: Night, player: str, tapped: int) -> Reply:
    """Two phones that tap one finisher agree, unless they put that finisher on different sides of another."""
    out, name, recorded = night.current.out, night.name(player), night.places[player]
    if tapped == recorded:
        return same(f"{name} was already recorded as {ordinal(recorded)}.")
    mine = ReorderFinishers(night.current.id, out, moved(out, player, tapped))
    text = f"You tapped {name} as {ordinal(tapped)}, but {name} is recorded as {ordinal(recorded)}."
    raise Refusal(text, Fix(f"Make {name} {ordinal(tapped)}", mine))


def _after_the_whistle(night: Night, command: GoOut, tap: Tap) -> Reply | None:
    """People bounce, and people tap every name. Neither should start the next round."""
    current, name = night.current, night.name(command.player)
    if current.begun or not (ending := current.opened_by):
        return None
    elapsed = tap.at - ending.at
    if elapsed <= -SAME_EVENT_MS:  # More than a slow link explains, so the clock has been set back.
        return None
    after_all = Fix(f"Record {name} as 1st in round {night.number}", replace(command, place=1, sure=True))
    if command.player in current.untapped and elapsed < CONFIRM_MS:
        return same(
            f"Yes, {name} was {_place_in_words(night.last_round, command.player)}. That needs no tap.", after_all
        )
    is_same_finisher = isinstance(ending.event, WentOut) and ending.event.player == command.player
    if is_same_finisher and ending.phone != tap.phone and elapsed < SAME_EVENT_MS:
        return same(f"Another phone just recorded {name}, which ended the round.", after_all)
    if elapsed < BOUNCE_MS:
        return same("The round had just ended, so that tap did not count.", after_all)
    return None


def _place_in_words(finished: Round | None, player: str) -> str:
    if finished and player in finished.places[:-1]:
        return ordinal(finished.places.index(player) + 1)
    return "last"


def _in_no_known_round(night: Night, command: GoOut) -> Refusal:
    tapped = f"You tapped {night.name(command.player)} as {ordinal(command.place)}"
    fixes = _in_this_round(night, command)
    if "+" in command.round:
        text = f"{tapped} in a later round, and round {night.number} is not over yet."
        return Refusal(text, *fixes, may_fit_later=True)
    return Refusal(f"{tapped} in a round that has since been redealt or taken back.", *fixes)


def _in_this_round(night: Night, command: GoOut) -> list[Fix]:
    if command.player not in night.live:
        return []
    place = len(night.current.out) + 1
    label = f"Record {night.name(command.player)} as {ordinal(place)} in round {night.number}"
    return [Fix(label, GoOut(night.current.id, command.player, place, sure=True))]


def _in_a_finished_round(night: Night, index: int, command: GoOut, occasion: Occasion) -> RoundCorrected | Reply:
    finished, player, name = night.rounds[index], command.player, night.name(command.player)
    place = _place_in_a_finished_round(finished, command, occasion)
    # A phone that missed the end of a round still shows it, so a tap made after that may be meant for this one.
    elapsed = occasion.tap.at - ending.at if (ending := night.current.opened_by) else 0
    perhaps_meant = _in_this_round(night, command) if elapsed > 0 else []
    is_among_the_shared = player in finished.shared and place > finished.finishers
    if is_among_the_shared or finished.places[place - 1 : place] == (player,):
        already = f"{name} was already recorded in round {index + 1}"
        if perhaps_meant and elapsed >= CONFIRM_MS and player != finished.places[-1]:
            raise Refusal(f"{already}, which had ended when you tapped.", *perhaps_meant)
        return same(f"{already}.", *perhaps_meant)
    mine = correction(finished, player, place)
    if _was_only_presumed_last(night, finished, player):
        return RoundCorrected(finished.id, mine.order, finished.points)
    raise Refusal(
        f"You tapped {name} as {ordinal(place)}, but round {index + 1} is over. "
        f"It finished {finish_in_words(night, finished)}.",
        *perhaps_meant,
        Fix(f"Make {name} {ordinal(place)} in round {index + 1}", mine),
    )


def _place_in_a_finished_round(finished: Round, command: GoOut, occasion: Occasion) -> int:
    """Those who were placed without a tap do not stand between this tap and the finishers that it came before."""
    finishers = finished.places[: finished.finishers]
    place = _place_by_time(finishers, command, occasion)
    if command.player not in finishers and place <= len(finishers):
        return place
    return _place_by_time(finished.places, command, occasion)


def _was_only_presumed_last(night: Night, finished: Round, player: str) -> bool:
    """Nobody said that they were last, so their own late tap contradicts nothing. Once play goes on, it is asked."""
    ending = night.current.opened_by
    if night.current.begun or not ending or not isinstance(event := ending.event, WentOut) or not event.result:
        return False
    is_as_it_ended = finished.ended_by == ending.seq and finished.places == event.result.places
    return is_as_it_ended and set(night.current.untapped) == {player}
