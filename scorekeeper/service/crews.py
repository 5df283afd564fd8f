"""Crews: starting their nights, knowing their people, and rating them."""

import secrets
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache
from msgspec.structs import astuple

from scorekeeper.clock import now, year
from scorekeeper.crew.digest import Digest
from scorekeeper.crew.people import Roster, check_crew_size, default_name
from scorekeeper.crew.ratings import Skill, rate
from scorekeeper.crew.seasons import Period, Season, periods
from scorekeeper.night.colours import in_colour
from scorekeeper.night.events import Person
from scorekeeper.night.replies import Refusal
from scorekeeper.night.state import NO_ORDER, Finish
from scorekeeper.night.take import start
from scorekeeper.pacing import paced
from scorekeeper.rules import Settings
from scorekeeper.rules.names import check_head_count, read_name
from scorekeeper.store import directory, log, seasons
from scorekeeper.store.access import Device
from scorekeeper.store.database import Taken
from scorekeeper.store.directory import Listing

from .ledgers import Unreadable, folded, reading
from .nights import Nights, new_id

CACHED_DIGESTS = 2_000
Rated = tuple[tuple[Finish, ...], dict[str, Skill]]  # A night's rounds, and everyone's skill after them.


class Crew(NamedTuple):
    id: str
    nights: list[Listing]  # Oldest first, as are the roster's digests.
    roster: Roster
    given_name: str  # Empty until a host names it.
    seasons: list[Season]  # Oldest first.

    @property
    def name(self) -> str:
        return self.given_name or default_name(self.roster.digests)

    def periods(self) -> dict[str, Period]:
        """By key: the seasons and years, newest first, and all time."""
        return {period.key: period for period in periods(self.roster.digests, self.seasons, now(), year)}


class Crews:
    def __init__(self, nights: Nights) -> None:
        self.nights = nights
        self.database = nights.database
        self._digests: LRUCache[str, tuple[Listing, Digest]] = LRUCache(CACHED_DIGESTS)
        # The crews in use keep all their digests, since one with more nights than that cache holds would churn it.
        self._of_crews: LRUCache[str, dict[str, tuple[Listing, Digest]]] = LRUCache(20)
        self._skills: LRUCache[str, list[Rated]] = LRUCache(20)
        nights.ledgers.on_forget.append(self._forget)

    def load(self, crew: str) -> Crew:
        nights = directory.nights_in(self.database, [crew])
        digests = [*map(self.digest, paced(nights))]
        self._of_crews[crew] = {night.id: (night, digest) for night, digest in zip(nights, digests, strict=True)}
        roster = Roster(digests, directory.aliases(self.database, crew))
        kept = [Season(*row) for row in seasons.of(self.database, crew)]
        return Crew(crew, nights, roster, directory.crew_name(self.database, crew), kept)

    def keep_seasons(self, crew: str, kept: Sequence[Season]) -> None:
        with self.database.transaction() as connection:
            seasons.replace_all(connection, crew, map(astuple, kept))

    def rename(self, crew: str, typed: str) -> None:
        """With nothing typed, the crew goes by its players' names again."""
        name = read_name(typed) if typed.strip() else ""
        with self.database.transaction() as connection:
            directory.name_crew(connection, crew, name)

    def digest(self, night: Listing) -> Digest:
        kept = self._digests.get(night.id) or self._of_crews.get(night.crew_id, {}).get(night.id)
        listed, digest = kept or (None, None)
        if digest is None or listed != night:
            digest = self._read_digest(night)
            self._digests[night.id] = night, digest
        return digest

    def _read_digest(self, night: Listing) -> Digest:
        try:
            with reading(night.id):
                ledger = self.nights.ledgers.cached(night.id, night.head, night.last_tap)
                return Digest.of((ledger or folded(log.skim(self.database, night.id))).night)
        except Unreadable:
            return Digest.unreadable(night.id, night.started_at)

    def skills(self, crew: Crew) -> list[dict[str, Skill]]:
        """Everyone's skill after each night. Only the nights from the first changed one onward are rated again."""
        known = self._skills.get(crew.id, [])
        rated: list[Rated] = []
        for index, finishes in enumerate(paced(crew.roster.finishes())):
            if index < len(known) and known[index][0] == finishes:
                rated.append(known[index])
            else:
                known = []
                rated.append((finishes, rate(rated[-1][1] if rated else {}, paced(finishes))))
        self._skills[crew.id] = rated
        return [skills for _, skills in rated]

    def identify(self, crew: str | None, names: Sequence[str], tonight: Collection[Person] = ()) -> list[Person]:
        """The crew's people with these names, and new people for names that it does not know.

        Someone who is in tonight's night under a merged entry is given as that entry, so that they sit down once.
        """
        roster = self.load(crew).roster if crew else Roster([], {})
        here = {roster.person[player.id]: player for player in tonight if player.id in roster.person}
        known = [player and here.get(player.id, player) for player in map(roster.named, names)]
        check_crew_size(len(roster.people) + known.count(None))
        people = [player or Person(new_id()[:8], name) for name, player in zip(names, known, strict=True)]
        return in_colour(people, table=[*in_colour(tonight), *filter(None, known)], crew=roster.people.values())

    def is_someone_else(self, crew: str, player: str, name: str) -> bool:
        """Whether the crew knows this name as that of a person who is not this player."""
        roster = self.load(crew).roster
        holder = roster.named(name)
        return holder is not None and holder.id != roster.person.get(player)

    def start(
        self,
        night: str,
        people: Sequence[Person],
        settings: Settings,
        host: Device,
        phone: str,
        crew: str | None,
        utc_offset: int | None,
        carried_over: Finish = NO_ORDER,
    ) -> None:
        """Start the night with this id, unless a repeat of the same tap already has."""
        check_head_count(len(people))
        ledger = start(new_id(), people, settings, secrets.choice(people).id, phone, now(), utc_offset, carried_over)
        with suppress(Taken):
            self.nights.create(night, ledger.recent, ledger, host, crew)

    def merge(self, crew: Crew, player: str, same_as: str) -> None:
        people = crew.roster.people
        if crew.roster.aliases.get(player) == same_as:
            return  # The other half of a double tap has merged them.
        if player == same_as or not {player, same_as} <= people.keys():
            raise Refusal("Pick two different players from this crew.")
        if crew.roster.ever_met(player, same_as):
            raise Refusal(f"{people[player].name} and {people[same_as].name} shared a round, so they are two people.")
        with self.database.transaction() as connection:
            directory.set_alias(connection, crew.id, crew.roster.root(player), same_as)

    def unmerge(self, crew: Crew, player: str) -> None:
        with self.database.transaction() as connection:
            directory.set_alias(connection, crew.id, player, None)

    def _forget(self, night: str | None) -> None:
        if night is None:
            self._digests.clear()
            self._of_crews.clear()
        else:
            for digests in (self._digests, *self._of_crews.values()):
                digests.pop(night, None)
