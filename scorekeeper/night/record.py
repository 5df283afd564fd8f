"""A crew's record: its nights added up, with merged players counted as one person."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.rules import Settings
from scorekeeper.rules.names import name_key

from .standings import Standing, counted, standings
from .state import Night, Player

Orders = tuple[tuple[str, ...], ...]


class Digest(NamedTuple):
    """What a crew's pages need of one night."""

    started_at: int
    ended: bool
    settings: Settings
    players: dict[str, Player]
    orders: Orders  # The places in each round that counts.
    standings: list[Standing]

    @classmethod
    def of(cls, night: Night) -> "Digest":
        orders = tuple(finished.places for finished in counted(night.rounds))
        return cls(night.started_at, night.ended, night.next_settings, night.players, orders, standings(night))

    @property
    def leaders(self) -> list[str]:
        return [self.players[row.player].name for row in self.standings if row.position == 1 and row.rounds]


@dataclass(slots=True)
class Career:
    player: Player
    nights: int = 0
    nights_won: int = 0
    best_night: int = 0
    total: Standing = field(default_factory=lambda: Standing(""))


class Roster:
    """The people in a crew's nights, each under the id that stands for them and their latest name."""

    def __init__(self, digests: Sequence[Digest], aliases: Mapping[str, str]) -> None:
        self.digests = digests
        self.entries = {p.id: p for digest in digests for p in digest.players.values()}
        self.aliases = {a: b for a, b in aliases.items() if a in self.entries and b in self.entries}
        self.person = {player: self._resolved(player) for player in self.entries}
        self.people = {id_: player for id_, player in self.entries.items() if self.person[id_] == id_}

    def _resolved(self, player: str) -> str:
        chain = [player]
        while (further := self.aliases.get(chain[-1])) and further not in chain:
            chain.append(further)
        # Two hosts merging a pair in opposite directions at once make a loop, which still means one person.
        return min(chain[chain.index(further) :]) if further else chain[-1]

    def named(self, name: str) -> Player | None:
        key = name_key(name)
        known = [*self.people.values(), *(self.entries[alias] for alias in self.aliases)]
        return next((self.people[self.person[p.id]] for p in known if name_key(p.name) == key), None)

    def orders(self) -> Iterator[Orders]:
        """Each night's rounds. Should a merged pair meet in a later round, the better place counts."""
        for digest in self.digests:
            if self.aliases.keys().isdisjoint(digest.players):
                yield digest.orders
            else:
                yield tuple(tuple(dict.fromkeys(self.person[p] for p in places)) for places in digest.orders)

    def ever_met(self, one: str, other: str) -> bool:
        return any(one in places and other in places for night in self.orders() for places in night)

    def careers(self) -> dict[str, Career]:
        careers = {id_: Career(player) for id_, player in self.people.items()}
        for digest in self.digests:
            points: dict[str, int] = {}
            for row in digest.standings:
                if not row.rounds:
                    continue
                person = self.person[row.player]
                career, total = careers[person], careers[person].total
                career.nights += person not in points
                points[person] = points.get(person, 0) + row.points
                total.points += row.points
                total.rounds += row.rounds
                total.presidencies += row.presidencies
                total.last_places += row.last_places
                total.beaten += row.beaten
                total.longest_streak = max(total.longest_streak, row.longest_streak)
                total.longest_last_streak = max(total.longest_last_streak, row.longest_last_streak)
            best = max(points.values(), default=0)
            for person, scored in points.items():
                careers[person].nights_won += scored == best
                careers[person].best_night = max(careers[person].best_night, scored)
        return careers
