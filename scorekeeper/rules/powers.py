"""Powers: what cards of one rank do when played, beyond beating the top."""

from collections.abc import Iterable
from typing import NamedTuple

from .cards import RANKS, rank_name
from .errors import RefusedSettings
from .words import capital

# What each power does, said of a rank: "8s clear the pile".
POWERS = {
    "clear": "clear the pile, and the same player leads",
    "skip": "skip one player each",
    "reverse": "send the turns the other way round",
    "flip": "turn the order of the ranks over until the pile clears",
    "see-through": "go on any set of their size and leave the pile as it was",
    "drink": "make everyone drink",
}


class Power(NamedTuple):
    rank: str
    does: str  # A key of POWERS.

    def __str__(self) -> str:
        return f"{self.rank}:{self.does}"

    @property
    def sentence(self) -> str:
        return f"{capital(rank_name(self.rank))}s {POWERS[self.does]}."


def read_powers(typed: str) -> tuple[Power, ...]:
    """Read `none`, or a list such as `8:clear,J:flip`. The same powers always come out in the same order."""
    if typed.strip().lower() == "none":
        return ()
    return _in_order(map(_read_power, typed.split(",")))


def _in_order(powers: Iterable[Power]) -> tuple[Power, ...]:
    return tuple(sorted(set(powers), key=lambda power: (RANKS.index(power.rank), [*POWERS].index(power.does))))


def _read_power(piece: str) -> Power:
    rank, _, does = piece.partition(":")
    power = Power(rank.strip().upper().replace("T", "10"), does.strip().lower())
    if power.rank not in RANKS or power.does not in POWERS:
        raise RefusedSettings(
            f"Cannot read “{piece.strip()[:40]}” as a power. Write none, or a list such as 8:clear,J:flip. "
            f"The powers are {', '.join(POWERS)}."
        )
    return power


def write_powers(powers: Iterable[Power]) -> str:
    return ",".join(map(str, _in_order(powers))) or "none"
