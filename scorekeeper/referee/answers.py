"""What the referee says back: a ruling, or what it still needs to know."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.rules import Settings, SuitsNeeded, SwapRuling
from scorekeeper.rules.cards import SUITS, Cards, lacks_a_suit, rank_name, with_a_suit
from scorekeeper.rules.tricks import Ruling, Trick, Turn, take_turn

from .court import Court
from .findings import Finding, PlayFinding, Wording
from .opinions import Opinion


class Choice(NamedTuple):
    """A key that answers the referee's own question."""

    key: str
    label: str
    spoken: str


SUIT_CHOICES = tuple(
    Choice(f"suit:{suit}", SUITS[suit], name)
    for suit, name in zip(SUITS, ("Spades", "Hearts", "Diamonds", "Clubs"), strict=True)
)


class Answer(NamedTuple):
    wording: Wording
    rule: str = ""  # The rulebook entry that decides it.
    good: bool | None = None  # None until there is a ruling, and while the cards may be only half entered.
    finding: Finding | None = None
    opinions: Sequence[Opinion] = ()
    beaten_by: Sequence[Cards] = ()
    ruling: Ruling | None = None
    trick: Trick | None = None
    swap: SwapRuling | None = None
    note: str = ""  # About how to ask, so no part of the ruling.
    choices: Sequence[Choice] = ()
    suit_for: str | int | None = None  # The pad, or the index of the turn, whose next suit is asked for.


def ruled(ruling: Ruling, finding: PlayFinding, cards: Cards, court: Court, opinions: Sequence[Opinion]) -> Answer:
    """The answer for a verdict on these cards."""
    verdict = ruling.verdict
    ranks = {*verdict.cards, *(card.rank for card in cards)}
    finding = replace(finding, unapplied=tuple(rule.text for rule in court.settings.table_rules if rule.rank in ranks))
    if verdict.effect("all-drink"):
        finding = replace(finding, marked=court.marked)
    elif drink := verdict.effect("drink"):
        finding = replace(finding, marked=tuple(player for player in drink.players if player in court.marked))
    wording = finding.worded(court.name)
    return Answer(wording, verdict.rule, ruling.legal, finding, opinions, ruling=ruling, trick=ruling.trick)


def ask_for_a_suit(cards: Cards, where: str, suit_for: str | int) -> Answer:
    bare = [card.rank for card in cards if lacks_a_suit(card)]
    is_another = any(card.rank == bare[0] and card.suit for card in cards)
    card = f"the next {rank_name(bare[0])}" if is_another else f"the {rank_name(bare[0])}"
    return Answer(Wording("Which suit?", f"Tap the suit of {card} {where}."), choices=SUIT_CHOICES, suit_for=suit_for)


def at_another_table(settings: Settings, trick: Trick, turn: Turn) -> Ruling:
    """A turn under other rules. Where those need suits it is tried in spades, which make a sequence or the 3♠."""
    trick = trick._replace(revolution=trick.revolution and settings.revolution)
    try:
        return take_turn(settings, trick, turn)
    except SuitsNeeded:
        return take_turn(settings, trick, turn._replace(cards=with_a_suit(turn.cards, "s")))
