"""Cards: their ranks, how people write them, and how people say them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from .errors import UnreadableCards
from .words import NUMBERS, number

RANKS = ("3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2")
JOKER = "*"
MAX_DECKS = 8
MAX_CARDS = 54 * MAX_DECKS


class Card(NamedTuple):
    rank: str
    declared: str | None = None  # The rank that a joker was called as.

    def __str__(self) -> str:
        return f"{self.rank}={self.declared}" if self.declared else self.rank


Cards = tuple[Card, ...]

_SPOKEN = {"J": "jack", "Q": "queen", "K": "king", "A": "ace", JOKER: "joker"}
_SPELLINGS = {
    **{word: rank for rank, word in _SPOKEN.items()},
    **{NUMBERS[n]: str(n) for n in range(2, 11)},
    **{rank.lower(): rank for rank in RANKS},
    "deuce": "2",
    "t": "10",
    "*": JOKER,
    "🃏": JOKER,
}
_HOW_MANY = {"pair": 2, "triple": 3, **{NUMBERS[n]: n for n in range(2, 11)}}
_RANK = "|".join(map(re.escape, sorted(_SPELLINGS, key=len, reverse=True)))
_GAP = r"\s,;+/&.\-♠♥♦♣♤♡♢♧\ufe0e\ufe0f\ufeff"
_PIECE = re.compile(
    rf"[{_GAP}]+"
    rf"|(?:a )?(?P<many>{'|'.join(_HOW_MANY)})(?: of)? (?P<plural>{_RANK})['’e]?s\b"
    rf"|(?P<rank>{_RANK})(?: ?= ?(?P<declared>{_RANK})|(?: of)? (?:spade|heart|diamond|club)s\b|(?P<suit>[shdc]))?"
)


def read_cards(text: str) -> Cards:
    """Read cards as people write them: `kk`, `K, K`, `10 10`, `TT`, `K♠ Kh`, `two kings`, `joker`, `*=9`."""
    typed = " ".join(unicodedata.normalize("NFKC", text).split())
    lower = "".join(letter.lower()[0] for letter in typed)  # One letter each, so that positions match `typed`.
    cards: list[Card] = []
    at = 0
    while at < len(lower):
        piece = _PIECE.match(lower, at)
        if not piece or _is_misread(piece):
            raise UnreadableCards(re.split("[ ,;]", typed[:at])[-1] + re.split("[ ,;]", typed[at:])[0])
        if piece["many"]:
            cards += [Card(_SPELLINGS[piece["plural"]])] * _HOW_MANY[piece["many"]]
        elif piece["rank"]:
            cards.append(Card(_SPELLINGS[piece["rank"]], _SPELLINGS.get(piece["declared"])))
        if len(cards) > MAX_CARDS:
            raise UnreadableCards(typed, f"The limit is {MAX_CARDS} cards, which is {MAX_DECKS} decks.")
        at = piece.end()
    return tuple(cards)


def _is_misread(piece: re.Match[str]) -> bool:
    if piece["declared"]:
        return _SPELLINGS[piece["rank"]] != JOKER or _SPELLINGS[piece["declared"]] == JOKER
    # "kings" does not say how many, and must not pass for one king of spades.
    return bool(piece["suit"]) and len(piece["rank"]) > 2


def height(rank: str) -> int:
    """Where a rank stands in play. A joker is a rank only under `jokers=high`."""
    return len(RANKS) if rank == JOKER else RANKS.index(rank)


def rank_name(rank: str) -> str:
    return _SPOKEN.get(rank, rank)


def say_set(rank: str, size: int) -> str:
    return f"one {rank_name(rank)}" if size == 1 else f"{number(size)} {rank_name(rank)}s"


def say_ranks(ranks: Iterable[str]) -> str:
    return " ".join("joker" if rank == JOKER else rank for rank in ranks)
