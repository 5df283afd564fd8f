"""What each of the referee's keys does to the question. A key that the question lacks does nothing."""

from typing import get_args

from msgspec.structs import replace

from scorekeeper.rules import BadInput, Settings, read_cards
from scorekeeper.rules.cards import JOKER, SUITS, Cards, lacks_a_suit
from scorekeeper.rules.seats import clockwise_from
from scorekeeper.rules.tricks import Turn

from .court import Court, revolution_in
from .disputes import is_it_legal
from .questions import MAX_UNDER, Giver, IsItLegal, Question, WasItFair, WhoseTurn
from .walks import finisher_next, turns_of, walked, with_seats, write_turn


def pressed(question: Question, court: Court, key: str) -> Question:
    """The question after a key, which is a pad and a value: `top:K`, `play:back`, `turn:pass`. Raises BadInput."""
    pad, _, value = key.partition(":")
    if pad == "revolution" and court.settings.revolution and not isinstance(question, WasItFair):
        return replace(question, revolution=value == "on")
    match question:
        case IsItLegal():
            return _in_a_dispute(question, court, pad, value)
        case WhoseTurn():
            # The seats are kept as first shown, so that a finish elsewhere cannot disturb the walk.
            return _in_a_walk(replace(question, seats=court.seats), court, pad, value)
        case WasItFair():
            # So is the round, so that its end cannot hand the question to the next holder of the title.
            return _in_a_swap(replace(question, round=court.round), court, pad, value)


def _edited(typed: str, value: str, settings: Settings) -> str:
    """Cards after a key of their pad: a rank, `back`, or `=9` to call the jokers as 9s."""
    cards = typed.split()
    if value == "back":
        return " ".join(cards[:-1])
    if not value.startswith("="):
        return " ".join([*cards, value])
    jokers = [at for at, card in enumerate(cards) if card.startswith(JOKER)]
    for at in jokers[-1:] if settings.sequences else jokers:  # In a sequence, each has a rank of its own.
        cards[at] = JOKER + value
    return " ".join(cards)


def _with_next_suit(cards: Cards, suit: str) -> Cards:
    at = next(at for at, card in enumerate(cards) if lacks_a_suit(card))
    return (*cards[:at], cards[at]._replace(suit=suit), *cards[at + 1 :])


def _in_a_dispute(question: IsItLegal, court: Court, pad: str, value: str) -> IsItLegal:
    if pad == "under":
        return replace(question, under=(question.under + 1) % (MAX_UNDER + 1))
    if pad == "flipped":
        return replace(question, flipped=not question.flipped)
    if pad == "locked":
        return replace(question, locked=not question.locked)
    if pad == "suit" and value in SUITS and (asked := is_it_legal(question, court).suit_for):
        typed = question.top if asked == "top" else question.play
        suited = " ".join(map(str, _with_next_suit(read_cards(typed), value)))
        return replace(question, top=suited) if asked == "top" else replace(question, play=suited)
    if pad == "play":
        return replace(question, play=_edited(question.play, value, court.settings))
    if pad != "top":
        return question
    if value not in ("back", JOKER) and not _could_join_the_top(question, value, court.settings):
        # This is a new dispute, and in a night it starts again from what the table has marked.
        return replace(question, top=value, under=0, play="", revolution=None if court.round else question.revolution)
    return replace(question, top=_edited(question.top, value, court.settings))


def _could_join_the_top(question: IsItLegal, rank: str, settings: Settings) -> bool:
    ranks = [*(card.rank for card in read_cards(question.top) if card.rank != JOKER), rank]
    if len(set(ranks)) == 1:
        return True
    return settings.sequences and not question.play and len(set(ranks)) == len(ranks)


def _in_a_swap(question: WasItFair, court: Court, pad: str, value: str) -> WasItFair:
    if pad == "giver" and value in get_args(Giver):
        return replace(question, giver=value, who="", round=question.round if question.round in court.swaps else "")
    if pad == "round" and value in court.swaps:
        return replace(question, who="", round=value)
    if pad == "whole":
        return replace(question, whole=not question.whole)
    if pad == "hand":  # What the table said of the hand before this key no longer holds.
        return replace(question, hand=_edited(question.hand, value, court.settings), whole=False)
    if pad == "gave":
        return replace(question, gave=_edited(question.gave, value, court.settings))
    return question


def _in_a_walk(question: WhoseTurn, court: Court, pad: str, value: str) -> WhoseTurn:
    if pad == "play":
        return replace(question, play=_edited(question.play, value, court.settings))
    if pad == "seat" and value in map(str, range(1, len(court.seats) + 1)):
        return _with_player(question, int(value))
    if pad == "was-in" and value in court.left_out:
        question = with_seats(question, court, {*court.seats, value})
        return _with_player(question, question.seats.index(value) + 1)
    if pad == "suit" and value in SUITS:
        return _with_suit(question, court, value)
    if pad != "turn":
        return question
    if value == "back":
        return replace(question, play="", by=0) if question.play else _without_last_turn(question, court)
    if value == "pass":
        return _with_turn(question, court, Turn(()))
    if not question.play:
        return question
    if value == "out" and not question.by and (with_finisher := finisher_next(question, court)):
        question, court = with_finisher, court._replace(seats=with_finisher.seats)
    return _with_turn(question, court, Turn(read_cards(question.play), out=value == "out"))


def _with_player(question: WhoseTurn, seat: int) -> WhoseTurn:
    """A tapped seat leads the trick or, once that has begun, takes the next turn."""
    if question.turns:
        return replace(question, by=0 if question.by == seat else seat)
    return replace(question, seats=clockwise_from(question.seats, question.seats[seat - 1]))


def _without_last_turn(question: WhoseTurn, court: Court) -> WhoseTurn:
    """Taking back the latest finisher's only turn takes back the seat that came with it."""
    question = replace(question, turns=question.turns[:-1], by=0)
    named = {turn.player for turn in turns_of(question, court.seats)}
    if court.latest_out not in court.seats[1:] or court.latest_out in named or not set(court.seats) <= set(court.table):
        return question
    without = with_seats(question, court, set(court.seats) - {court.latest_out})
    return without if finisher_next(without, court._replace(seats=without.seats)) else question


def _with_suit(question: WhoseTurn, court: Court, suit: str) -> WhoseTurn:
    turns, _, _, at = walked(question, court)
    if at is None:
        return question
    suited = write_turn(turns[at]._replace(cards=_with_next_suit(turns[at].cards, suit)), court.seats)
    return replace(question, turns=(*question.turns[:at], suited, *question.turns[at + 1 :]))


def _with_turn(question: WhoseTurn, court: Court, turn: Turn) -> WhoseTurn:
    so_far = walked(question, court)
    if so_far.suit_for is not None:
        return question
    standing = sum(ruling.legal for ruling in so_far.rulings)  # An illegal turn is taken again.
    if question.by > len(court.seats):
        raise BadInput("That seat is not at this table.")
    said = write_turn(turn._replace(player=court.seats[question.by - 1] if question.by else None), court.seats)
    if court.settings.revolution:  # Marking one that this trick causes must not change how the trick began.
        question = replace(question, revolution=revolution_in(question, court))
    return replace(question, turns=(*question.turns[:standing], said), play="", by=0)
