"""What a stored night means by leaving something out. This is part of the format: add to it, and change nothing."""

from collections.abc import Mapping
from functools import lru_cache

from scorekeeper.rules import Settings
from scorekeeper.rules.settings import as_written

# A new setting is added here with the value that describes how the game played before it existed.
BASELINE = {
    "sets": "same",
    "equal": "no",
    "skip": "none",
    "twos": "high",
    "twos-out-of-turn": "no",
    "jokers": "none",
    "social": "no",
    "complete-four": "no",
    "pass-locks-out": "no",
    "finish-on-two": "fine",
    "give-twos": "no",
    "first-lead": "3c",
    "lead": "president",
    "deal": "clockwise",
    "decks": "small-hands",
    "swap": "one",
    "vice-swap": "none",
    "give-back": "any",
    "protect-sets": "no",
    "swap-face-up": "no",
    "cheat": "demote",
    "streak-rule": "none",
    "drinks": "no",
    "points": "2-1-0",
    "seats": "move",
    "titles": "clean",
    "ranks": "3 4 5 6 7 8 9 10 J Q K A 2",
    "powers": "none",
    "sequences": "no",
    "powers-in-sequences": "no",
    "revolution": "no",
    "suit-lock": "no",
    "spade-three": "no",
    "foul-finish": "no",
    "fall": "no",
    "hands": "uneven",
    "finish": "none",
    "record": "all",
    "table-rules": "none",
}


def write_settings(settings: Settings) -> dict[str, str]:
    return {key: value for key, value in settings.written().items() if BASELINE.get(key) != value}


def read_settings(stored: Mapping[str, str]) -> Settings:
    return _read_settings(tuple(stored.items()))


@lru_cache(1024)  # Every round stores its settings, and nearly all store the same ones.
def _read_settings(stored: tuple[tuple[str, str], ...]) -> Settings:
    return as_written(BASELINE | dict(stored))


@lru_cache(128)
def format_1_points(scheme: str, players: int) -> tuple[int, ...]:
    """The points for each place of a round that does not state them. Format 1 had these two schemes."""
    if scheme == "places":
        return tuple(range(players - 1, -1, -1))
    return tuple(max(2 - place, 0) for place in range(players))
