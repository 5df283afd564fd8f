"""A night as it stands. Values are frozen and share what they did not change, so their dicts are never mutated."""

import unicodedata
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from scorekeeper.rules import Settings
from scorekeeper.rules.names import MIN_PLAYERS

from .events import Dealt, Entry, Person, RuleMade
from .replies import Refusal

# Counts by player under a measure (`drinks`, `marks`, `chugs`, `waterfalls`, `given`) or `measure:cause`.
Tally = dict[str, dict[str, int]]


class Player(Struct, frozen=True):
    id: str
    name: str
    status: Literal["seated", "sitting out", "left"] = "seated"
    since: int = 0  # When they last sat down or got up, after the start.
    # Their position in the pecking order that this round gave, counting others who have left since it.
    old_position: int | None = None
    left_after: str = ""
    drinking: bool = True
    limit: int | None = None

    @property
    def person(self) -> Person:
        """What they take with them to another night."""
        return Person(self.id, self.name, self.drinking, self.limit)


class Entrant(Struct, frozen=True):
    player: str
    position: int | None  # None for the very bottom.
    put_off: bool = False  # The table chose the next round over this one.


class Round(Struct, frozen=True):
    """A finished round."""

    id: str
    places: tuple[str, ...]
    settings: Settings
    tally: Tally = {}
    struck: bool = False
    streak: int = 0  # The winner's wins in a row, this one included.


class Table(Struct, frozen=True):
    """Who is in the round in progress, and how they sit."""

    order: tuple[str, ...]  # The pecking order, if `ranked`.
    chairs: tuple[str, ...]  # Clockwise, as people sat before this round.
    ranked: bool = False
    seated_by_hand: bool = False
    first_dealer: str = ""
    dealt: Dealt = ""

    def moves_by_title(self, settings: Settings) -> bool:
        return self.ranked and settings.seats == "move" and not self.seated_by_hand

    def seats(self, settings: Settings) -> tuple[str, ...]:
        if self.moves_by_title(settings):
            return self.order
        return tuple(player for player in dict.fromkeys(self.chairs + self.order) if player in self.order)


class Current(Struct, frozen=True):
    """The round in progress."""

    id: str
    buttons: tuple[str, ...]  # Only ever added to during a round, so that no button moves.
    opened_with: int = 0  # How many buttons it began with, which fixes their size and columns.
    out: tuple[str, ...] = ()
    demoted: tuple[str, ...] = ()  # Lowest first.
    begun_at: int | None = None  # When somebody first went out.
    entrants: tuple[Entrant, ...] = ()
    opened_by: Entry | None = None  # What ended the round before it,
    just_last: tuple[str, ...] = ()  # and who was placed in that without a tap.
    deal_changed: bool = False
    threes: int = 0
    tally: Tally = {}

    @property
    def begun(self) -> bool:
        return self.begun_at is not None


class MadeRule(Struct, frozen=True):
    id: int
    made: RuleMade
    status: Literal["earned", "flagged", "kept", "dropped"] = "earned"


class Night(Struct, frozen=True):
    key: str = ""
    started_at: int = 0
    players: dict[str, Player] = {}
    settings: Settings = Settings()
    next_settings: Settings = Settings()
    table: Table = Table((), ())
    current: Current = Current("", ())
    waiting: tuple[Entrant, ...] = ()
    rounds: tuple[Round, ...] = ()
    tally: Tally = {}
    rules: tuple[MadeRule, ...] = ()
    ruling: Entry | None = None
    overruled: frozenset[int] = frozenset()
    ended: bool = False
    latest: dict[str, Entry] = {}  # Each phone's latest action that still stands.

    @property
    def number(self) -> int:
        return len(self.rounds) + 1

    @property
    def present(self) -> list[str]:
        return [player.id for player in self.players.values() if player.status == "seated"]

    @property
    def live(self) -> list[str]:
        return [p for p in self.table.order if p not in self.current.out and p not in self.current.demoted]

    @property
    def seats(self) -> tuple[str, ...]:
        return self.table.seats(self.settings)

    @property
    def is_short_handed(self) -> bool:
        return len(self.table.order) < MIN_PLAYERS

    @property
    def titles(self) -> dict[str, str]:
        order = self.table.order if self.table.ranked else ()
        return dict(zip(order, self.settings.ladder.for_table(len(order)), strict=True))

    @property
    def places(self) -> dict[str, int]:
        """The places taken so far in the round in progress."""
        taken = {player: place for place, player in enumerate(self.current.out, 1)}
        return taken | {player: len(self.table.order) - up for up, player in enumerate(self.current.demoted)}

    @property
    def last_round(self) -> Round | None:
        return next(self.counted_backwards(), None)

    @property
    def rules_in_force(self) -> list[MadeRule]:
        return [rule for rule in self.rules if rule.status != "dropped"]

    def present_at(self, at: int) -> list[str]:
        """For a tap that arrives after somebody has come or gone."""
        return [p.id for p in self.players.values() if (p.status == "seated") == (p.since <= at)]

    def counted_backwards(self) -> Iterator[Round]:
        return (finished for finished in reversed(self.rounds) if not finished.struck)

    def index_of(self, round_id: str) -> int | None:
        return next((i for i in reversed(range(len(self.rounds))) if self.rounds[i].id == round_id), None)

    def player(self, player_id: str) -> Player:
        if player_id not in self.players:
            raise Refusal("That player is not in this night.")
        return self.players[player_id]

    def name(self, player_id: str) -> str:
        """A player's name, ready to stand in a sentence."""
        return isolated(self.player(player_id).name)

    def count(self, measure: str, player_id: str) -> int:
        return self.tally.get(measure, {}).get(player_id, 0)

    def round_id(self, seq: int) -> str:
        """The id of the round that the entry with this sequence number opens or inserts."""
        return f"{self.key[:6]}{seq}"


def isolated(name: str) -> str:
    """Fence a right-to-left name, which would otherwise reorder the words round it."""
    if name.isascii() or not any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        return name
    return f"\u2068{name}\u2069"
