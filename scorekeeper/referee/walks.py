"""Whose turn is it? A trick, walked through turn by turn round the real seats."""

from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.rules import BadInput, Settings, SuitsNeeded
from scorekeeper.rules.catalogue import PLAYS, TURNS
from scorekeeper.rules.seats import clockwise_from
from scorekeeper.rules.tricks import Ruling, Trick, Turn, read_turns, walk
from scorekeeper.rules.words import listed

from .answers import Answer, ask_for_a_suit, at_another_table, ruled
from .court import Court, may_fall_in, revolution_in
from .findings import PlayFinding, Wording
from .opinions import second_opinions
from .questions import WhoseTurn


class Walk(NamedTuple):
    turns: list[Turn]
    tricks: list[Trick]  # The table at the lead, and after each ruling.
    rulings: list[Ruling]  # Up to the first turn that is illegal, or that cannot be judged without a suit.
    suit_for: int | None  # The index of the turn that lacks that suit.


def turns_of(question: WhoseTurn, seats: tuple[str, ...]) -> list[Turn]:
    numbered = {str(number): seat for number, seat in enumerate(seats, 1)}
    return [turn._replace(player=numbered.get(turn.player or "")) for turn in read_turns(question.turns, [*numbered])]


def write_turn(turn: Turn, seats: tuple[str, ...]) -> str:
    """A turn as a question holds it."""
    said = " ".join(map(str, turn.cards)) or "pass"
    if turn.out:
        said = f"{said} out"
    return f"{seats.index(turn.player) + 1}: {said}" if turn.player else said


def walked(question: WhoseTurn, court: Court) -> Walk:
    if len(court.seats) < 2:
        raise BadInput("A trick needs players who still hold cards.")
    revolution, may_fall = bool(revolution_in(question, court)), may_fall_in(question, court)
    start = Trick(court.seats, court.seats[0], court.decks, revolution=revolution, may_fall=may_fall)
    turns, rulings, suit_for = turns_of(question, court.seats), [], None
    try:
        for ruling in walk(court.settings, start, turns):
            rulings.append(ruling)
    except SuitsNeeded as needed:
        suit_for = next(index for index, turn in enumerate(turns) if turn.cards is needed.plays[0])
    return Walk(turns, [start, *(ruling.trick for ruling in rulings)], rulings, suit_for)


def with_seats(question: WhoseTurn, court: Court, players: set[str]) -> WhoseTurn:
    """The walk among these players, who held cards when its trick began."""
    seats = tuple(seat for seat in clockwise_from(court.table, court.seats[0]) if seat in players)
    turns = tuple(write_turn(turn, seats) for turn in turns_of(question, court.seats))
    return replace(question, seats=seats, turns=turns, by=0)


def finisher_next(question: WhoseTurn, court: Court) -> WhoseTurn | None:
    """The walk with the latest finisher seated, if it would be their turn and no turn so far would change hands."""
    if court.latest_out not in court.left_out or len(court.seats) < 2:
        return None
    seated = with_seats(question, court, {*court.seats, court.latest_out})
    without, within = walked(question, court), walked(seated, court._replace(seats=seated.seats))
    is_due = within.tricks[-1].next == court.latest_out
    return seated if is_due and _takers(within) == _takers(without) else None


def _takers(so_far: Walk) -> list[str]:
    return [ruling.verdict.player for ruling in so_far.rulings]


def whose_turn(question: WhoseTurn, court: Court) -> Answer:
    turns, tricks, rulings, suit_for = walked(question, court)
    if suit_for is not None:
        where = "just played" if suit_for == len(rulings) else "on top"
        return ask_for_a_suit(turns[suit_for].cards, where, suit_for)._replace(trick=tricks[-1])
    if not rulings:
        how = "Tap the cards, then Play. If someone else led, tap their name."
        note = _may_have_played(court, court.left_out)
        return Answer(Wording(f"{court.name(court.seats[0])} leads", how), trick=tricks[0], note=note)
    last, before, turn = rulings[-1], tricks[-2], turns[len(rulings) - 1]

    def outcome(settings: Settings) -> object:
        ruling = at_another_table(settings, before, turn)
        return ruling.legal, ruling.trick.next, ruling.clears, ruling.verdict.effect("demotion")

    finding = replace(PlayFinding.of(last.verdict), went_out=turn.out and last.legal)
    opinions = second_opinions(court.settings, (PLAYS, TURNS), outcome, is_refused=not last.legal)
    note = _may_have_played(court, _passed_over(court, last))
    if last.legal and finisher_next(question, court):
        note = f"If {court.name(court.latest_out)} went out next, tap the cards, then Final play."
    return ruled(last, finding, turn.cards, court, opinions)._replace(note=note)


def _passed_over(court: Court, ruling: Ruling) -> tuple[str, ...]:
    """Those who are left out of the walk, and sit between this turn's player and the next."""
    player, due = ruling.verdict.player, ruling.trick.next
    if not ruling.legal or ruling.clears or not due or not {player, due} <= set(court.table):
        return ()
    onward = clockwise_from(court.table[::-1] if ruling.trick.reversed else court.table, player)
    return tuple(seat for seat in onward[: onward.index(due)] if seat in court.left_out)


def _may_have_played(court: Court, out: tuple[str, ...]) -> str:
    return f"If {listed(map(court.name, out))} went out in this trick, tap their name." if out else ""
