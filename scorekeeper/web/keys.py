"""What each of the referee's keys does to the question."""

from msgspec.structs import replace

from scorekeeper.rules.cards import JOKER
from scorekeeper.rules.seats import clockwise_from
from scorekeeper.rules.titles import GIVERS

from .answers import walked
from .questions import Court, Question


def pressed(question: Question, key: str) -> Question:
    """The question after a key on a card pad: `top:K`, `play:back`, `play:=9`, `under:1` and so on."""
    field, _, value = key.partition(":")
    if field == "under":
        return replace(question, under=(question.under + 1) % 3)
    if field == "giver" and value in GIVERS:
        return replace(question, giver=value, who="", round="")
    if field not in ("top", "play", "hand", "gave"):
        return question
    cards = getattr(question, field).split()
    if value == "back":
        cards = cards[:-1]
    elif value.startswith("="):
        cards = [JOKER + value if card.startswith(JOKER) else card for card in cards]
    elif field == "top" and value != JOKER and any(card not in (value, JOKER) for card in cards):
        return replace(question, top=value, under=0, play="")  # A top is one rank, so this is a new dispute.
    else:
        cards.append(value)
    return replace(question, **{field: " ".join(cards)})


def stepped(question: Question, court: Court, key: str) -> Question:
    """The walk-through after one of its own keys: `turn:play`, `turn:out`, `turn:pass`, `turn:back` or `seat:N`."""
    field, _, value = key.partition(":")
    seats = tuple(court.seats)
    if field == "seat" and value in map(str, range(1, len(seats) + 1)):
        if question.turns:
            return replace(question, by=0 if question.by == int(value) else int(value))
        return replace(question, seats=clockwise_from(seats, seats[int(value) - 1]))
    if field != "turn":
        return question
    if value == "back":
        return replace(question, turns=question.turns if question.play else question.turns[:-1], play="", by=0)
    if value != "pass" and not question.play:
        return question
    standing = sum(ruling.legal for ruling in walked(question, court)[2])  # An illegal turn is taken again.
    said = "pass" if value == "pass" else question.play + " out" * (value == "out")
    turns = (*question.turns[:standing], f"{question.by}: {said}" if question.by else said)
    return replace(question, turns=turns, play="", by=0)
