"""The deal: how many decks, in what order, and how many cards each."""

from math import ceil

from .seats import clockwise_from
from .settings import Settings

SMALL_HAND = 8


def deck_size(settings: Settings) -> int:
    real = 4 * len(settings.ranks)
    return real if settings.jokers == "none" else real + 2


def deck_count(settings: Settings, players: int) -> int:
    if settings.decks == "per-five":
        return max(1, ceil(players / 5))
    if settings.decks == "small-hands":
        return 1 if players <= 7 else ceil(players * SMALL_HAND / deck_size(settings))
    return int(settings.decks)


def hand_sizes(settings: Settings, players: int) -> list[int]:
    """Cards in each hand, in dealing order."""
    each, extra = divmod(deck_count(settings, players) * deck_size(settings), players)
    if settings.hands == "equal":
        return [each] * players
    return [each + 1] * extra + [each] * (players - extra)


def spare_cards(settings: Settings, players: int) -> int:
    """How many cards are set aside to make the hands equal."""
    return deck_count(settings, players) * deck_size(settings) - sum(hand_sizes(settings, players))


def deal_hands(settings: Settings, seats: tuple[str, ...], player: str, dealt_last: bool = False) -> dict[str, int]:
    """Cards for each seat in dealing order, when `player` is dealt first (clockwise) or last (counterclockwise)."""
    order = clockwise_from(seats, player)
    return dict(zip(order[::-1] if dealt_last else order, hand_sizes(settings, len(seats)), strict=True))
