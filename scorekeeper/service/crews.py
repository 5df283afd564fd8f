"""Crews: starting their nights, knowing their people, and rating them."""

import secrets
from collections.abc import Callable, Collection, Sequence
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
from scorekeeper.store import directory, log, seasons, summaries
from scorekeeper.store.access import Device
from scorekeeper.store.database import Taken
from scorekeeper.store.directory import Listing
from scorekeeper.store.summaries import Summary

from .ledgers import Unreadable, folded, reading
from .nights import Nights, new_id
from .summaries import digest_in, of_digest, of_ratings, rating_basis, ratings_in

CACHED_DIGESTS = 2_000


class Rated(NamedTuple):
    finishes: tuple[Finish, ...]  # A night's rounds,
    skills: dict[str, Skill]  # and everyone's skill after them.
    basis: str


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
    def __init__(self, nights: Nights, keeps_summaries: bool = False) -> None:
        """A server stores what it works out from old nights. A command that only reads does not."""
        self.nights, self._keeps_summaries = nights, keeps_summaries
        self.database = nights.database
        self._digests: LRUCache[str, tuple[Listing, Digest]] = LRUCache(CACHED_DIGESTS)
        # The crews in use keep all their digests, since one with more nights than that cache holds would churn it.
        self._of_crews: LRUCache[str, dict[str, tuple[Listing, Digest]]] = LRUCache(20)
        self._skills: LRUCache[str, list[Rated]] = LRUCache(20)
        nights.ledgers.on_forget.append(self._forget)

    def load(self, crew: str) -> Crew:
        nights = directory.nights_in(self.database, [crew])
        digests = self._digests_of(crew, nights)
        self._of_crews[crew] = {night.id: (night, digest) for night, digest in zip(nights, digests, strict=True)}
        roster = Roster(digests, directory.aliases(self.database, crew))
        kept = [Season(*row) for row in seasons.of(self.database, crew)]
        return Crew(crew, nights, roster, directory.crew_name(self.database, crew), kept)

    def keep_seasons(self, crew: str, kept: Sequence[Season]) -> None:
        self.change_seasons(crew, lambda _: list(kept))

    def change_seasons(self, crew: str, change: Callable[[list[Season]], list[Season]]) -> None:
        """`change` is given them as they are now, which another host may have altered since the crew was loaded."""
        with self.database.sole_transaction() as connection:
            kept = change([Season(*row) for row in seasons.held_by(connection, crew)])
            seasons.replace_all(connection, crew, map(astuple, kept))

    def rename(self, crew: str, typed: str) -> None:
        """With nothing typed, the crew goes by its players' names again."""
        name = read_name(typed) if typed.strip() else ""
        with self.database.transaction() as connection:
            directory.name_crew(connection, crew, name)

    def digest(self, night: Listing) -> Digest:
        if (digest := self._cached_digest(night)) is None:
            digest = self._read_digest(night)
            self._digests[night.id] = night, digest
        return digest

    def _cached_digest(self, night: Listing) -> Digest | None:
        kept = self._of_crews.get(night.crew_id, {}).get(night.id)
        if kept is None or kept[0] != night:
            kept = self._digests.get(night.id)
        return kept[1] if kept and kept[0] == night else None

    def _digests_of(self, crew: str, nights: list[Listing]) -> list[Digest]:
        """From memory, or else from their summaries if the crew is not in memory, or else from their logs."""
        in_memory = self._of_crews.get(crew)
        stored = summaries.of(self.database, crew, "digest") if in_memory is None else {}
        digests, fresh = [], {}
        for night in paced(nights):
            listed, digest = (in_memory or {}).get(night.id, (None, None))
            if digest is None or listed != night:
                digest = digest_in(stored.get(night.id), night)
            if digest is None:
                digest = self.digest(night)
                if _is_settled(digest, night, nights):
                    fresh[night.id] = of_digest(night, digest)
            digests.append(digest)
        self._keep("digest", fresh)
        return digests

    def _keep(self, kind: summaries.Kind, by_night: dict[str, Summary]) -> None:
        if self._keeps_summaries:
            summaries.keep(self.database, kind, by_night)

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
        stored = {} if known else summaries.of(self.database, crew.id, "ratings")
        rated, fresh = [Rated((), {}, "")], {}
        for index, finishes in enumerate(paced(crew.roster.finishes())):
            if index < len(known) and known[index].finishes == finishes:
                rated.append(known[index])
                continue
            known, night, before = [], crew.nights[index], rated[-1]
            basis = rating_basis(before.basis, finishes)
            if (changed := ratings_in(stored.get(night.id), basis)) is None:
                changed = rate(before.skills, paced(finishes))
                if _is_settled(crew.roster.digests[index], night, crew.nights):
                    fresh[night.id] = of_ratings(basis, changed)
            rated.append(Rated(finishes, before.skills | changed, basis))
        self._skills[crew.id] = rated[1:]
        self._keep("ratings", fresh)
        return [each.skills for each in rated[1:]]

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
        crew: Crew | None,
        utc_offset: int | None,
        carried_over: Finish = NO_ORDER,
    ) -> None:
        """Start the night with this id, unless a repeat of the same tap already has. Raises Overtaken."""
        check_head_count(len(people))
        ledger = start(new_id(), people, settings, secrets.choice(people).id, phone, now(), utc_offset, carried_over)
        known = [each.id for each in crew.nights] if crew else []
        with suppress(Taken):
            self.nights.create(night, ledger.recent, ledger, host, crew.id if crew else None, known)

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


def _is_settled(digest: Digest, night: Listing, nights: list[Listing]) -> bool:
    """Whether its summary is worth storing. That of the night in play would be out of date at the next tap."""
    return digest.is_readable and (digest.ended or night != nights[-1])
