"""What each of the referee's keys does to the question. A key that the question lacks does nothing."""

from typing import get_args

from msgspec.structs import replace

from scorekeeper.rules.cards import JOKER
from scorekeeper.rules.seats import clockwise_from

from .answers import walked
from .court import Court
from .questions import MAX_UNDER, Giver, IsItLegal, Question, WasItFair, WhoseTurn


def pressed(question: Question, court: Court, key: str) -> Question:
    """The question after a key, which is a pad and a value: `top:K`, `play:back`, `turn:pass`. Raises BadInput."""
    pad, _, value = key.partition(":")
    match question:
        case IsItLegal():
            return _in_a_dispute(question, pad, value)
        case WhoseTurn():
            # The seats are kept as first shown, so that a finish elsewhere cannot disturb the walk.
            return _in_a_walk(replace(question, seats=court.seats), court, pad, value)
        case WasItFair():
            return _in_a_swap(question, pad, value)


def _edited(typed: str, value: str) -> str:
    """Cards after a key of their pad: a rank, `back`, or `=9` to call the jokers as 9s."""
    cards = typed.split()
    if value == "back":
        return " ".join(cards[:-1])
    if value.startswith("="):
        return " ".join(JOKER + value if card.startswith(JOKER) else card for card in cards)
    return " ".join([*cards, value])


def _in_a_dispute(question: IsItLegal, pad: str, value: str) -> IsItLegal:
    if pad == "under":
        return replace(question, under=(question.under + 1) % (MAX_UNDER + 1))
    if pad == "play":
        return replace(question, play=_edited(question.play, value))
    if pad != "top":
        return question
    if value not in ("back", JOKER) and any(card not in (value, JOKER) for card in question.top.split()):
        return replace(question, top=value, under=0, play="")  # A top is one rank, so this is a new dispute.
    return replace(question, top=_edited(question.top, value))


def _in_a_swap(question: WasItFair, pad: str, value: str) -> WasItFair:
    if pad == "giver" and value in get_args(Giver):
        return replace(question, giver=value, who="", round="")
    if pad == "whole":
        return replace(question, whole=not question.whole)
    if pad == "hand":  # What the table said of the hand before this key no longer holds.
        return replace(question, hand=_edited(question.hand, value), whole=False)
    if pad == "gave":
        return replace(question, gave=_edited(question.gave, value))
    return question


def _in_a_walk(question: WhoseTurn, court: Court, pad: str, value: str) -> WhoseTurn:
    if pad == "play":
        return replace(question, play=_edited(question.play, value))
    if pad == "seat" and value in map(str, range(1, len(court.seats) + 1)):
        if question.turns:
            return replace(question, by=0 if question.by == int(value) else int(value))
        return replace(question, seats=clockwise_from(court.seats, court.seats[int(value) - 1]))
    if pad != "turn":
        return question
    if value == "back":
        return replace(question, turns=question.turns if question.play else question.turns[:-1], play="", by=0)
    if value == "pass":
        return _with_turn(question, court, "pass")
    if not question.play:
        return question
    return _with_turn(question, court, f"{question.play} out" if value == "out" else question.play)


def _with_turn(question: WhoseTurn, court: Court, said: str) -> WhoseTurn:
    _, _, rulings = walked(question, court)
    standing = sum(ruling.legal for ruling in rulings)  # An illegal turn is taken again.
    turn = f"{question.by}: {said}" if question.by else said
    return replace(question, turns=(*question.turns[:standing], turn), play="", by=0)
