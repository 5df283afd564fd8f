"""What some cards are: a set, a sequence, or no play at all."""

from typing import NamedTuple

from .cards import JOKER, Cards, Ranks, real_cards, say_play
from .errors import SuitsNeeded
from .settings import Settings
from .verdicts import Verdict

MIN_SEQUENCE = 3


class Play(NamedTuple):
    ranks: Ranks  # What each card counts as, once jokers are settled. A sequence's are in the pack's order.
    cards: Cards
    # What it did as it went on the pile.
    see_through: bool = False
    flips: bool = False
    locks: bool = False

    @property
    def rank(self) -> str:
        """The rank of a set, or the first of a sequence."""
        return self.ranks[0]

    @property
    def size(self) -> int:
        return len(self.cards)

    @property
    def is_sequence(self) -> bool:
        return self.ranks[0] != self.ranks[-1]

    @property
    def has_joker(self) -> bool:
        return any(card.rank == JOKER for card in self.cards)

    def is_set_of(self, rank: str) -> bool:
        return self.rank == rank and not self.is_sequence

    def __str__(self) -> str:
        return say_play(self.ranks)


def as_play(settings: Settings, cards: Cards, upside_down: bool = False, on_sequence: bool = False) -> Play | Verdict:
    """What the cards count as, or the verdict that they are no play at all. Raises SuitsNeeded."""
    for card in cards:
        if (rank := card.declared or card.rank) != JOKER and rank not in settings.ranks:
            return Verdict("not-in-pack", against=(rank,))
    as_a_set = _as_a_set(settings, cards)
    if not settings.sequences or (isinstance(as_a_set, Play) and not on_sequence):
        return as_a_set
    if ranks := _as_a_sequence(settings, cards, upside_down):
        return Play(ranks, cards)
    if isinstance(as_a_set, Verdict) and as_a_set.reason == "mixed-ranks":
        return as_a_set._replace(reason="no-sequence")
    return as_a_set


def _as_a_set(settings: Settings, cards: Cards) -> Play | Verdict:
    real = {card.rank for card in cards} - {JOKER}
    declared = {card.declared for card in cards if card.declared}
    if len(real) > 1:
        return Verdict("mixed-ranks", tuple(card.rank for card in cards))
    if not any(card.rank == JOKER for card in cards):
        return Play((real.pop(),) * len(cards), cards)
    if settings.jokers == "none":
        return Verdict("no-jokers")
    if settings.jokers == "high" and (others := real | declared):
        return Verdict("joker-mixed", against=(min(others),))
    rank, *clashing = [*real, *sorted(declared - real)] or [jokers_alone(settings)]
    if clashing:
        return Verdict("joker-misdeclared", (clashing[0],), (rank,))
    if rank == "2" and settings.jokers == "wild":
        return Verdict("joker-as-two")
    return Play((rank,) * len(cards), cards)


def jokers_alone(settings: Settings) -> str:
    """The rank of jokers that have no real card with them, and are not declared."""
    if settings.jokers == "wild":
        return next(rank for rank in reversed(settings.ranks) if rank != "2")
    return settings.ranks[-1] if settings.jokers == "wild-twos" else JOKER


def _as_a_sequence(settings: Settings, cards: Cards, upside_down: bool) -> Ranks:
    """The ranks that the cards run through, or none if they are no sequence."""
    pack, size, real = settings.ranks, len(cards), real_cards(cards)
    if not real or not MIN_SEQUENCE <= size <= len(pack) or (len(real) < size and settings.jokers != "wild-high"):
        return ()
    fixed = sorted(pack.index(rank) for card in cards if (rank := card.declared or card.rank) != JOKER)
    suits = {card.suit for card in real}
    if len(set(fixed)) < len(fixed) or fixed[-1] - fixed[0] >= size or len(suits - {None}) > 1:
        return ()
    if None in suits and len(real) > 1:
        raise SuitsNeeded(cards)
    # Spare jokers go at the stronger end as far as the ranks do, and then at the other.
    start = max(fixed[-1] - size + 1, 0) if upside_down else min(fixed[0], len(pack) - size)
    return pack[start : start + size]
