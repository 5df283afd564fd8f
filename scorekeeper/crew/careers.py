"""A crew's record: its nights added up, with merged players counted as one person."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.night.reports.recap import winners
from scorekeeper.night.reports.standings import Standing, counted, standings
from scorekeeper.night.state import Night, Player
from scorekeeper.rules import Settings
from scorekeeper.rules.names import name_key

Orders = tuple[tuple[str, ...], ...]


class Digest(NamedTuple):
    """What a crew's pages need of one night."""

    key: str
    started_at: int
    ended: bool
    settings: Settings
    players: dict[str, Player]
    orders: Orders  # The places in each round that counts.
    playing: list[str]  # Who is in the round in progress, or waiting for the next.
    standings: list[Standing]

    @classmethod
    def of(cls, night: Night) -> "Digest":
        orders = tuple(finished.places for finished in counted(night.rounds))
        playing = [] if night.ended else [*night.table.order, *night.present]
        settings, rows = night.next_settings, standings(night)
        return cls(night.key, night.started_at, night.ended, settings, night.players, orders, playing, rows)

    @property
    def leaders(self) -> list[str]:
        return [self.players[row.player].name for row in winners(self.standings)]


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
        self._links = aliases
        groups: dict[str, list[str]] = {}
        for player in self.entries:
            groups.setdefault(self.root(player), []).append(player)
        # The entry that others were merged into may have gone with its night, and then another stands for them.
        self.person = {p: root if root in self.entries else group[0] for root, group in groups.items() for p in group}
        self.aliases = {player: person for player, person in self.person.items() if player != person}
        latest = {self.person[p.id]: p for digest in digests for p in digest.players.values()}
        self.people = {p: replace(self.entries[p], drinking=was.drinking, limit=was.limit) for p, was in latest.items()}

    def root(self, player: str) -> str:
        path = [player]
        while (further := self._links.get(path[-1])) and further not in path:
            path.append(further)
        # Two hosts merging a pair in opposite directions at once make a loop, which still means one person.
        return min(path[path.index(further) :]) if further else path[-1]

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
        playing = ([self.person[player] for player in digest.playing] for digest in self.digests)
        return any(one in places and other in places for places in chain(playing, *self.orders()))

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
