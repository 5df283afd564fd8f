"""A crew's people: the players of its nights, with merged ones counted as one person."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, count

from msgspec.structs import replace

from scorekeeper.night.colours import in_colour
from scorekeeper.night.events import Person
from scorekeeper.night.limits import MAX_CREW
from scorekeeper.night.replies import Refusal
from scorekeeper.night.reports.looks import Look, looks_of
from scorekeeper.night.state import Finish
from scorekeeper.rules.names import MAX_NAME, name_key, spelling
from scorekeeper.rules.words import listed

from .digest import Digest


class Roster:
    """Each person is under the id that stands for them, with their latest name and a colour."""

    def __init__(self, digests: Sequence[Digest], aliases: Mapping[str, str]) -> None:
        self.digests = digests
        self.players = {player.id: player for digest in digests for player in digest.players.values()}
        self.links = aliases
        groups: dict[str, list[str]] = {}
        for player in self.players:
            groups.setdefault(self.root(player), []).append(player)
        self.person = {player: self._standing_for(root, group) for root, group in groups.items() for player in group}
        self.aliases = {player: person for player, person in self.person.items() if player != person}
        self.people: dict[str, Person] = {}
        for digest in digests:
            for player, as_they_left in digest.players.items():
                person = self.person[player]
                self.people[person] = _after_a_night(self.people.get(person, as_they_left), digest, player)
        latest = (
            replace(wishes, id=person, name=self.players[person].name, colour=self.players[person].colour)
            for person, wishes in self.people.items()
        )
        self.people = {person.id: person for person in in_colour(_told_apart(list(latest)))}

    @cached_property
    def looks(self) -> Mapping[str, Look]:
        return looks_of(tuple(self.people.values()))

    @property
    def latest(self) -> Digest:
        """The latest night that can be read, if any can."""
        return next((digest for digest in reversed(self.digests) if digest.is_readable), self.digests[-1])

    def root(self, player: str) -> str:
        path = [player]
        while (further := self.links.get(path[-1])) and further not in path:
            path.append(further)
        # Two hosts merging a pair in opposite directions at once make a loop, which still means one person.
        return min(path[path.index(further) :]) if further else path[-1]

    def _standing_for(self, root: str, group: list[str]) -> str:
        """The player that others were merged into may have gone with their night. Then one of those takes over."""
        if root in self.players:
            return root
        return next((player for player in group if self.links[player] not in self.players), group[0])

    def named(self, name: str) -> Person | None:
        key = name_key(name)
        known = [*self.people.values(), *(self.players[player] for player in (*self.people, *self.aliases))]
        alike = [player for player in known if name_key(player.name) == key]
        # A crew from before curly and straight apostrophes were one letter may hold a name in both spellings.
        alike.sort(key=lambda player: spelling(player.name) != spelling(name))
        return self.people[self.person[alike[0].id]] if alike else None

    def knows_most(self, names: Sequence[str]) -> bool:
        return 2 * len([name for name in names if self.named(name)]) > len(names)

    def finishes(self) -> Iterator[tuple[Finish, ...]]:
        """Each night's rounds, by person."""
        for digest in self.digests:
            if self.aliases.keys().isdisjoint(digest.players):
                yield digest.finishes
            else:
                yield tuple(map(self._by_person, digest.finishes))

    def _by_person(self, finish: Finish) -> Finish:
        """Should a merged pair meet in a later round, the better place counts."""
        best = {self.person[player]: player for player in reversed(finish.places)}
        places = tuple(dict.fromkeys(self.person[player] for player in finish.places))
        return Finish(places, tuple(person for person in places if best[person] in finish.shared))

    def ever_met(self, one: str, other: str) -> bool:
        playing = ([self.person[player] for player in digest.playing] for digest in self.digests)
        played = (finish.places for finish in chain.from_iterable(self.finishes()))
        return any(one in players and other in players for players in chain(playing, played))


def _told_apart(people: list[Person]) -> Iterator[Person]:
    """Two people may come to have one name, as when a merge is separated. The later one gets a number."""
    taken, seen = {name_key(person.name) for person in people}, set()
    for person in people:
        name = person.name
        if name_key(name) in seen:
            name = next(other for other in numbered(name) if name_key(other) not in taken)
            taken.add(name_key(name))
        seen.add(name_key(name))
        yield replace(person, name=name)


def numbered(name: str) -> Iterator[str]:
    """“Ann 2”, “Ann 3” and so on, each short enough to be a name."""
    for number in count(2):
        ending = f" {number}"
        yield name[: MAX_NAME - len(ending)].rstrip() + ending


def _after_a_night(before: Person, digest: Digest, player: str) -> Person:
    """Not drinking, and a limit, hold until the person lifts them. A night that never knew of them lifts nothing."""
    arrived, left = digest.as_arrived[player], digest.players[player]
    drinking = left.drinking and (before.drinking or not arrived.drinking)
    if before.limit is None or (arrived.limit is not None and left.limit != arrived.limit):
        limit = left.limit
    else:
        limit = before.limit if left.limit is None else min(before.limit, left.limit)
    return (
        before
        if (drinking, limit) == (before.drinking, before.limit)
        else replace(left, drinking=drinking, limit=limit)
    )


def matched_by_name(roster: Roster, arriving: Sequence[Digest], merges: Mapping[str, str]) -> dict[str, str]:
    """The links that a crew gains with these nights: their own merges, and each stranger whose name the crew knows.

    Raises Refusal if the crew would grow too big.
    """
    linked = Roster([], links := dict(roster.links))
    for player, same_as in merges.items():
        one, other = roster.person.get(player), roster.person.get(same_as)
        is_possible = one is None or other is None or one == other or not roster.ever_met(one, other)
        if player not in links and linked.root(same_as) != player and is_possible:
            links[player] = same_as
    known_already = {linked.root(player) for player in roster.players}
    players = {player.id: player for digest in arriving for player in digest.players.values()}
    matched = {linked.root(player) for player in players}
    for player, entry in players.items():
        known = roster.named(entry.name)
        if known and linked.root(player) not in known_already and linked.root(known.id) not in matched:
            matched.add(linked.root(known.id))
            links[linked.root(player)] = known.id
    check_crew_size(len({linked.root(player) for player in (*roster.players, *players)}))
    return {player: same_as for player, same_as in links.items() if roster.links.get(player) != same_as}


def check_crew_size(people: int) -> None:
    if people > MAX_CREW:
        raise Refusal(f"A crew holds at most {MAX_CREW} players.")


def default_name(digests: Sequence[Digest]) -> str:
    """A crew with no name goes by those who started it, so that it reads the same from week to week."""
    names = next(([player.name for player in digest.players.values()] for digest in digests if digest.players), [])
    if len(names) > 3:
        return f"{names[0]}, {names[1]} and friends"
    return listed(names) if names else "The crew"
