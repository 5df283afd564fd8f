"""A finished round's places as they are shown. Those who share theirs are shown together, and none above another."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.night.state import Finish
from scorekeeper.rules.words import listed, ordinal


class Placing(NamedTuple):
    places: Sequence[int]
    players: Sequence[str]

    @property
    def in_words(self) -> str:
        return places_in_words(self.places)


def placings(finish: Finish) -> list[Placing]:
    """From the first down. The shared places stand where the highest of them does."""
    known = [Placing([place], [player]) for place, player in enumerate(finish.places, 1) if player not in finish.shared]
    if not finish.shared:
        return known
    shared = Placing([finish.places.index(player) + 1 for player in finish.shared], finish.shared)
    return sorted([*known, shared], key=lambda placing: min(placing.places))


def places_in_words(places: Sequence[int]) -> str:
    """As in “3rd”, “2nd and 4th” or “2nd to 5th”."""
    if len(places) > 2 and max(places) - min(places) == len(places) - 1:
        return f"{ordinal(min(places))} to {ordinal(max(places))}"
    return listed(map(ordinal, sorted(places)))
