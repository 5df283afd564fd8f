"""Crews: starting their nights, knowing their people, and rating them."""

import secrets
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache

from scorekeeper.clock import now
from scorekeeper.crew.careers import Digest, Orders, Roster
from scorekeeper.crew.ratings import Skill, rate
from scorekeeper.night.actions.players import check_crew_size
from scorekeeper.night.events import Entry, Person, Started
from scorekeeper.night.ledger import Ledger, extend
from scorekeeper.night.replies import Refusal
from scorekeeper.pacing import paced
from scorekeeper.rules import Settings
from scorekeeper.rules.names import check_head_count
from scorekeeper.store import directory, log
from scorekeeper.store.access import Device
from scorekeeper.store.database import Taken
from scorekeeper.store.directory import Listing

from .nights import Nights, folded, new_id


class Crew(NamedTuple):
    id: str
    nights: list[Listing]  # Oldest first, as are the roster's digests.
    roster: Roster


class Crews:
    def __init__(self, nights: Nights) -> None:
        self.nights = nights
        self.database = nights.database
        self._digests: LRUCache[str, tuple[int, Digest]] = LRUCache(2_000)
        self._skills: LRUCache[str, list[tuple[Orders, dict[str, Skill]]]] = LRUCache(20)
        nights.on_forget.append(self._forget)

    def load(self, crew: str) -> Crew:
        nights = directory.nights_in(self.database, [crew])
        return Crew(crew, nights, Roster([*map(self.digest, paced(nights))], directory.aliases(self.database, crew)))

    def digest(self, night: Listing) -> Digest:
        head, digest = self._digests.get(night.id, (0, None))
        if digest is None or head < night.head:
            ledger = self.nights.cached(night.id, night.head) or folded(log.skim(self.database, night.id))
            digest = Digest.of(ledger.night)
            self._digests[night.id] = night.head, digest
        return digest

    def skills(self, crew: Crew) -> list[dict[str, Skill]]:
        """Everyone's skill after each night. Only the nights from the first changed one onward are rated again."""
        known = self._skills.get(crew.id, [])
        rated: list[tuple[Orders, dict[str, Skill]]] = []
        for index, orders in enumerate(paced(crew.roster.orders())):
            if index < len(known) and known[index][0] == orders:
                rated.append(known[index])
            else:
                known = []
                rated.append((orders, rate(rated[-1][1] if rated else {}, paced(orders))))
        self._skills[crew.id] = rated
        return [skills for _, skills in rated]

    def identify(self, crew: str | None, names: Sequence[str], tonight: Collection[str] = ()) -> list[Person]:
        """The crew's people with these names, and new people for names that it does not know.

        Someone who is in tonight's night under a merged entry is given as that entry, so that they sit down once.
        """
        roster = self.load(crew).roster if crew else Roster([], {})
        here = {roster.person[player]: roster.entries[player] for player in tonight if player in roster.person}
        known = [player and here.get(player.id, player) for player in map(roster.named, names)]
        check_crew_size(len(roster.people) + known.count(None))
        return [
            player.person if player else Person(new_id()[:8], name) for name, player in zip(names, known, strict=True)
        ]

    def start(
        self, night: str, people: Sequence[Person], settings: Settings, host: Device, phone: str, crew: str | None
    ) -> None:
        """Start the night with this id, unless a repeat of the same tap already has."""
        check_head_count(len(people))
        started = Started(new_id(), tuple(people), settings.changes_from(Settings()), secrets.choice(people).id)
        entries = [Entry(1, now(), phone, "start", started)]
        ledger = extend(Ledger(), entries[0], lambda first, last: ())
        with suppress(Taken):
            self.nights.create(night, entries, ledger, host, crew)

    def merge(self, crew: Crew, player: str, same_as: str) -> None:
        people = crew.roster.people
        if player == same_as or not {player, same_as} <= people.keys():
            raise Refusal("Pick two different players from this crew.")
        if crew.roster.ever_met(player, same_as):
            raise Refusal(f"{people[player].name} and {people[same_as].name} shared a round, so they are two people.")
        with self.database.transaction() as connection:
            directory.set_alias(connection, crew.id, player, same_as)

    def unmerge(self, crew: Crew, player: str) -> None:
        with self.database.transaction() as connection:
            directory.set_alias(connection, crew.id, player, None)

    def adopt(self, crew: Crew, night: Listing) -> None:
        """Move a night into a crew, with its merges. A player whose name the crew knows is merged with that person."""
        digest = self.digest(night)
        if any(other.key == digest.key for other in crew.roster.digests):
            raise Refusal("That is a copy of a night that this crew already has.")
        links = directory.aliases(self.database, night.crew_id) | directory.aliases(self.database, crew.id)
        digests = [*crew.roster.digests, digest]
        linked = Roster(digests, links)
        known_already = {linked.root(player) for player in crew.roster.entries}
        matched = {linked.root(player) for player in digest.players}
        for player in digest.players.values():
            known = crew.roster.named(player.name)
            if known and linked.root(player.id) not in known_already and linked.root(known.id) not in matched:
                matched.add(linked.root(known.id))
                links = links | {linked.root(player.id): known.id}
        check_crew_size(len(Roster(digests, links).people))
        with self.nights.changing_access(night.id) as connection:
            directory.move_night(connection, night, crew.id)
            for alias, same_as in links.items():
                directory.set_alias(connection, crew.id, alias, same_as)

    def _forget(self, night: str | None) -> None:
        if night is None:
            self._digests.clear()
        else:
            self._digests.pop(night, None)
