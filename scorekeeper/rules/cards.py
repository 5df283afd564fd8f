"""Cards: their ranks and suits, and how people say them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .words import number

RANKS = ("3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2")
JOKER = "*"
SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
MAX_DECKS = 8
MAX_CARDS = 54 * MAX_DECKS
SPOKEN = {"J": "jack", "Q": "queen", "K": "king", "A": "ace", JOKER: "joker"}


class Card(NamedTuple):
    rank: str
    declared: str | None = None  # The rank that a joker was called as.
    suit: str | None = None  # A key of SUITS, where it is known.

    def __str__(self) -> str:
        return f"{self.rank}={self.declared}" if self.declared else self.rank + SUITS.get(self.suit or "", "")


Cards = tuple[Card, ...]
Ranks = tuple[str, ...]


def real_cards(cards: Cards) -> Cards:
    return tuple(card for card in cards if card.rank != JOKER)


def lacks_a_suit(card: Card) -> bool:
    return card.rank != JOKER and card.suit is None


def with_a_suit(cards: Cards, suit: str) -> Cards:
    """The cards, with this suit on each real one that lacks any."""
    return tuple(card._replace(suit=suit) if lacks_a_suit(card) else card for card in cards)


def rank_name(rank: str) -> str:
    return SPOKEN.get(rank, rank)


def say_set(rank: str, size: int) -> str:
    return f"one {rank_name(rank)}" if size == 1 else f"{number(size)} {rank_name(rank)}s"


def say_ranks(ranks: Iterable[str]) -> str:
    return " ".join("joker" if rank == JOKER else rank for rank in ranks) or "nothing"


def say_play(ranks: Sequence[str]) -> str:
    """A set by its size and rank, and a sequence card by card."""
    return say_set(ranks[0], len(ranks)) if len(set(ranks)) == 1 else "-".join(ranks)
