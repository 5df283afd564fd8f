"""A night as it stands. Values are frozen and share what they did not change, so their dicts are never mutated."""

import unicodedata
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from msgspec import Struct

from scorekeeper.rules import Settings
from scorekeeper.rules.words import listed

from .baseline import read_settings
from .events import Cause, Dealt, Entry, Person, RuleMade, RuleWaived
from .lineup import Lineup
from .replies import Refusal
from .tally import Measure, Tally, counted

Points = int | Fraction  # Exact, so that equal totals are equal.


class Finish(NamedTuple):
    """How a round's players finished."""

    places: tuple[str, ...]
    shared: tuple[str, ...] = ()  # Nobody remembers which of their places each of these took.

    def each(self, by_place: tuple[int, ...] | range) -> list[Points]:
        """A figure for each player in order. Those who share their places get the mean of those places' figures."""
        if not self.shared:
            return list(by_place)
        pairs = list(zip(self.places, by_place, strict=True))
        mean = Fraction(sum(figure for player, figure in pairs if player in self.shared), len(self.shared))
        return [mean if player in self.shared else figure for player, figure in pairs]

    @property
    def positions(self) -> dict[str, Points]:
        """From 0 for first place. Equal positions are a tie."""
        return dict(zip(self.places, self.each(range(len(self.places))), strict=True))


NO_ORDER = Finish(())


class Round(Struct, frozen=True):
    """A finished round."""

    id: str
    places: tuple[str, ...]
    points: tuple[int, ...]  # By place, as awarded.
    settings: Settings
    shared: tuple[str, ...] = ()
    tally: Tally = {}
    struck: bool = False
    streak: int = 0  # The winner's wins in a row, this one included.
    ended_by: int = 0  # The entry that ended it, unless it was added as a forgotten round.
    finishers: int = 0  # How many of its places were tapped as they went out.
    # Arrivals, departures and the table's own choice can give the titles to others than a round's first and last.
    order_instead: Finish | None = None  # The pecking order during it, if not as the round before finished.
    titled_after: tuple[str, ...] = ()  # The President and the Asshole straight after it, as `titled` gives them.

    @property
    def finish(self) -> Finish:
        return Finish(self.places, self.shared)

    def pecking_order(self, before: "Round | None") -> Finish | None:
        """Who held which title during it, given the round that counts before it. None if nobody had one."""
        return self.order_instead or (before.finish if before else None)

    @property
    def scores(self) -> list[Points]:
        return self.finish.each(self.points)


class Current(Struct, frozen=True):
    """The round in progress."""

    id: str = ""
    out: tuple[str, ...] = ()
    demoted: tuple[str, ...] = ()  # Lowest first.
    came_last: str = ""  # Named by a table that lost track, which ends the round.
    begun: bool = False  # Somebody has gone out.
    dealt: Dealt = ""
    deal_changed: bool = False
    revolution: bool = False
    opened_at: int = 1  # The entry that opened or redealt it.
    opened_by: Entry | None = None  # What ended the round before it,
    untapped: tuple[str, ...] = ()  # and who was placed in that without going out.
    threes: int = 0
    tally: Tally = {}


class MadeRule(Struct, frozen=True):
    id: int
    made: RuleMade
    decision: Literal["", "kept", "dropped"] = ""


class Night(Struct, frozen=True):
    key: str = ""
    started_at: int = 0
    utc_offset: int | None = None
    players: dict[str, Person] = {}  # In the order that they joined.
    as_arrived: dict[str, Person] = {}  # Before any change made tonight.
    settings: Settings = read_settings({})
    next_settings: Settings = read_settings({})
    lineup: Lineup = Lineup()
    first_dealer: str = ""
    carried_over: Finish = NO_ORDER  # The pecking order that it began with, if any.
    current: Current = Current()
    rounds: tuple[Round, ...] = ()
    tally: Tally = {}
    rules: tuple[MadeRule, ...] = ()
    waived: tuple[RuleWaived, ...] = ()
    ruling: Entry | None = None
    overruled: frozenset[int] = frozenset()
    ended: bool = False
    latest: dict[str, Entry] = {}  # Each phone's latest action that still stands.

    @property
    def number(self) -> int:
        return len(self.rounds) + 1

    @property
    def order(self) -> tuple[str, ...]:
        return self.lineup.order

    @property
    def present(self) -> list[str]:
        here = {spot.player for spot in self.lineup.spots if spot.presence == "here"}
        return [player for player in self.players if player in here]

    @property
    def may_fall(self) -> tuple[str, ...]:
        """The President, where one who is not first again comes last."""
        return (self.lineup.president,) if self.settings.fall and self.lineup.president else ()

    @property
    def fallen(self) -> tuple[str, ...]:
        """The President, once somebody else is first out. One who fell and left has no cards, whoever is first now."""
        if not self.settings.fall:
            return ()
        gone = [spot.player for spot in self.lineup.spots if spot.playing and spot.presence != "here"]
        falling = self.may_fall if self.current.out else ()
        placed = self.current.out + self.current.demoted
        return tuple(player for player in dict.fromkeys((*gone, *falling)) if player not in placed)

    @property
    def at_the_bottom(self) -> tuple[str, ...]:
        """Those who have stopped playing without going out, lowest first."""
        return self.current.demoted + self.fallen

    @property
    def live(self) -> list[str]:
        placed = self.current.out + self.at_the_bottom
        return [player for player in self.order if player not in placed]

    @property
    def moves_by_title(self) -> bool:
        """Once somebody is out, nobody changes chairs."""
        may_move = self.settings.seats == "move" and not self.lineup.seated_by_hand and not self.current.begun
        return self.lineup.ranked and may_move

    @property
    def seats(self) -> tuple[str, ...]:
        """Clockwise."""
        return tuple(player for player in self.lineup.ring(self.moves_by_title) if player in self.order)

    @property
    def is_short_handed(self) -> bool:
        return self.lineup.is_short_handed

    @property
    def titles(self) -> dict[str, str]:
        if not self.lineup.ranked:
            return {}
        return titles_for(self.settings, Finish(self.order, self.lineup.shared))

    @property
    def places(self) -> dict[str, int]:
        """The places taken so far in the round in progress."""
        taken = {player: place for place, player in enumerate(self.current.out, 1)}
        return taken | {player: len(self.order) - up for up, player in enumerate(self.at_the_bottom)}

    @property
    def last_round(self) -> Round | None:
        return next(self.counted_backwards(), None)

    @property
    def rules_in_force(self) -> list[MadeRule]:
        return [rule for rule in self.rules if rule.decision != "dropped"]

    def counted_backwards(self) -> Iterator[Round]:
        return (finished for finished in reversed(self.rounds) if not finished.struck)

    def index_of(self, round_id: str) -> int | None:
        if round_id == self.current.id:
            return None
        return next((i for i in reversed(range(len(self.rounds))) if self.rounds[i].id == round_id), None)

    def player(self, player_id: str) -> Person:
        if player_id not in self.players:
            raise Refusal("That player is not in this night.")
        return self.players[player_id]

    def presence(self, player_id: str) -> str:
        return self.lineup.spot(self.player(player_id).id).presence

    def name(self, player_id: str) -> str:
        """A player's name, ready to stand in a sentence."""
        return isolated(self.player(player_id).name)

    def names(self, player_ids: Iterable[str]) -> str:
        return listed(map(self.name, player_ids))

    def count(self, measure: Measure, player_id: str, cause: Cause | None = None) -> int:
        return counted(self.tally, player_id, measure, cause)

    def round_id(self, seq: int) -> str:
        """The id of the round that the entry with this sequence number opens or inserts."""
        return f"{self.key[:6]}{seq}"


def titles_for(settings: Settings, finish: Finish) -> dict[str, str]:
    """Those who share their places hold the middle title."""
    titles = dict(zip(finish.places, settings.ladder.for_table(len(finish.places)), strict=True))
    return titles | dict.fromkeys(finish.shared, settings.ladder.middle)


def isolated(name: str) -> str:
    """Fence a right-to-left name, which would otherwise reorder the words round it."""
    if name.isascii() or not any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        return name
    return f"\u2068{name}\u2069"
