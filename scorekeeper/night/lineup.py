"""The lineup: who plays, in what pecking order, and in which chairs.

Everyone who has joined has one spot in one list, from the top down. Someone who is away keeps theirs while the others
are reordered round it, so the spot itself is their old position.
"""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.rules.names import MIN_PLAYERS

Presence = Literal["here", "sitting out", "left"]
WayIn = Literal["", "bottom", "old position"]
# A redeal is a next deal too. "next round" is for someone whom the table chose to keep out of this one.
Wait = Literal["", "next deal", "next round"]


class Spot(Struct, frozen=True, gc=False):
    player: str
    presence: Presence = "here"
    playing: bool = True  # In the round in progress. Someone who leaves it with a place still is.
    way_in: WayIn = ""  # How they came in, if that was since the round that gave the titles.
    waits_for: Wait = ""
    placed: bool = False  # A round, or the table, has given them this position.
    shared: bool = False  # Nobody remembers their place in the round that gave the titles.
    comings_and_goings: tuple[int, ...] = ()  # The entries at which they sat down or got up.


class Lineup(Struct, frozen=True, dict=True):
    spots: tuple[Spot, ...] = ()
    chairs: tuple[str, ...] = ()  # Clockwise, as people sat when cards were last dealt.
    ranked: bool = False  # The order is a pecking order, and gives titles.
    seated_by_hand: bool = False  # For this round, the chairs are as the table set them.

    @cached_property
    def order(self) -> tuple[str, ...]:
        """The players in the round in progress, from the top down."""
        return tuple(spot.player for spot in self.spots if spot.playing)

    @property
    def waiting(self) -> list[str]:
        return [spot.player for spot in self.spots if spot.waits_for]

    @property
    def shared(self) -> tuple[str, ...]:
        """The players whose order among themselves is not known."""
        shared = tuple(spot.player for spot in self.spots if spot.playing and spot.shared)
        return shared if len(shared) > 1 else ()

    @property
    def president(self) -> str:
        """Whoever is known to hold the top title, if anybody is."""
        return self._known_at(0)

    @property
    def asshole(self) -> str:
        return self._known_at(-1)

    @property
    def may_be_asshole(self) -> tuple[str, ...]:
        """The last in the order, or all who share that place."""
        last = self.order[-1:]
        return self.shared if set(last).intersection(self.shared) else last

    @property
    def is_short_handed(self) -> bool:
        return len(self.order) < MIN_PLAYERS

    def spot(self, player: str) -> Spot:
        return next(spot for spot in self.spots if spot.player == player)

    def has_old_position(self, player: str) -> bool:
        spot = self.spot(player)
        return spot.playing or (spot.placed and self.ranked)

    def here_before(self, entries: set[int]) -> list[str]:
        """Who was at the table before these entries, which are the latest to have happened."""
        here = []
        for spot in self.spots:
            has_crossed_over = len(entries.intersection(spot.comings_and_goings)) % 2 == 1
            if (spot.presence == "here") != has_crossed_over:
                here.append(spot.player)
        return here

    def ring(self, by_title: bool) -> tuple[str, ...]:
        """The chairs clockwise once everyone has sat down. Where nobody moves, that includes empty ones."""
        if by_title:
            return self.order
        return tuple(dict.fromkeys(self.chairs + self.order))

    def sat_down(self, by_title: bool, keeps_chairs: bool) -> "Lineup":
        """People have moved as they were told. Empty chairs are taken away, unless kept for someone who sits out."""
        with_a_chair = {
            spot.player for spot in self.spots if spot.playing or (keeps_chairs and spot.presence != "left")
        }
        chairs = tuple(player for player in self.ring(by_title) if player in with_a_chair)
        return self if chairs == self.chairs else replace(self, chairs=chairs)

    def with_arrival(self, player: str, way_in: WayIn, waits_for: Wait, seq: int) -> "Lineup":
        known = next((spot for spot in self.spots if spot.player == player), None)
        spot = known or Spot(player, "left", playing=False)
        spot = replace(_with_presence(spot, "here", seq), way_in=way_in, waits_for=waits_for or "next deal")
        lineup = self._with(spot) if known else replace(self, spots=(*self.spots, spot))
        return lineup if waits_for else lineup.dealing_in([player])

    def with_departure(self, player: str, presence: Presence, keeps_place: bool, seq: int) -> "Lineup":
        spot = _with_presence(self.spot(player), presence, seq)
        return self._with(replace(spot, playing=spot.playing and keeps_place, waits_for=""))

    def dealing_in(self, players: Collection[str]) -> "Lineup":
        """These players are in the round in progress. Of those who enter at the bottom, the latest is lowest."""
        spots, entering = [], []
        for spot in self.spots:
            if spot.player not in players:
                spots.append(spot)
            elif spot.waits_for and spot.way_in == "bottom":
                entering.append(replace(spot, playing=True, waits_for="", shared=False))
            else:
                spots.append(replace(spot, playing=True, waits_for=""))
        entering.sort(key=lambda spot: spot.comings_and_goings[-1:])
        return replace(self, spots=(*spots, *entering))

    def made_up_to_three(self) -> "Lineup":
        """Nobody waits while the table is too small to play."""
        return self.dealing_in(self.waiting) if self.is_short_handed else self

    def dealt_again(self, is_new_round: bool) -> "Lineup":
        """Close up after those who have gone, and bring in those who were waiting for this deal."""
        if all(spot.playing == (spot.presence == "here") and not spot.waits_for for spot in self.spots):
            return self
        spots = tuple(replace(spot, playing=spot.presence == "here" and not spot.waits_for) for spot in self.spots)
        due = [spot.player for spot in spots if spot.waits_for == "next deal" or (spot.waits_for and is_new_round)]
        return replace(self, spots=spots).dealing_in(due).made_up_to_three()

    def ranked_as(self, places: Iterable[str], shared: Collection[str] = (), holding: Collection[str] = ()) -> "Lineup":
        """Reorder those placed among their own spots. Anyone playing who has no place goes below them.

        Those in `holding` keep the spots that they came in at, and nobody else who is away moves.
        """
        spots = {spot.player: spot for spot in self.spots}
        moving = {player: _placed(spots[player], player in shared) for player in places if player not in holding}
        for player in self.order:
            if player not in holding:
                moving.setdefault(player, spots[player])
        in_order = iter(moving.values())
        reordered = tuple(next(in_order) if spot.player in moving else spot for spot in self.spots)
        return replace(self, spots=reordered, ranked=True)

    def _known_at(self, index: int) -> str:
        if not (self.ranked and self.order) or self.order[index] in self.shared:
            return ""
        return self.order[index]

    def _with(self, changed: Spot) -> "Lineup":
        return replace(self, spots=tuple(changed if spot.player == changed.player else spot for spot in self.spots))


def _placed(spot: Spot, shared: bool) -> Spot:
    way_in = spot.way_in if spot.waits_for else ""
    if spot.placed and spot.shared == shared and spot.way_in == way_in:
        return spot
    return replace(spot, placed=True, shared=shared, way_in=way_in)


def _with_presence(spot: Spot, presence: Presence, seq: int) -> Spot:
    if (spot.presence == "here") == (presence == "here"):
        return replace(spot, presence=presence)
    return replace(spot, presence=presence, comings_and_goings=(*spot.comings_and_goings, seq))
