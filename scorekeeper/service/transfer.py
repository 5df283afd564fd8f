"""Importing a night or a crew: finding the crew that it belongs to, and storing what that does not have yet."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import astuple

from scorekeeper.clock import now
from scorekeeper.crew.digest import Digest
from scorekeeper.crew.people import matched_by_name
from scorekeeper.crew.seasons import joined
from scorekeeper.night.events import Entry
from scorekeeper.pacing import paced
from scorekeeper.rules import BadInput
from scorekeeper.rules.names import name_key
from scorekeeper.rules.words import count
from scorekeeper.store import access, directory, log, rule_sets, seasons
from scorekeeper.store.access import Device
from scorekeeper.store.database import Taken
from scorekeeper.store.directory import Listing

from .crews import Crew, Crews
from .files import Contents, Log, read_file
from .ledgers import Unreadable
from .nights import Nights, new_id
from .rule_sets import as_kept

SEPARATE = "separate"  # In place of a crew to import into.
Outcome = Literal["new", "extended", "unchanged", "diverged"]
OUTCOMES = {
    "new": "The night was imported.",
    "extended": "That night was here already, and now has the file’s later entries too.",
    "unchanged": "That night is here already, with all that the file holds. Nothing changed.",
}


class Changes(NamedTuple):
    added: int
    extended: int
    diverged: int
    seasons_left_out: int

    @property
    def in_words(self) -> str:
        said = [f"The crew was imported, with {count(self.added, 'new night') if self.added else 'no new night'}."]
        if self.extended:
            said.append(f"{count(self.extended, 'night')} gained later entries.")
        if self.diverged:
            said.append(f"{count(self.diverged, 'night')} went on differently in the file, and stayed as it was here.")
        if self.seasons_left_out:
            said.append(f"{count(self.seasons_left_out, 'season')} overlapped one here, and stayed out.")
        return " ".join(said)


class Imported(NamedTuple):
    crew: str
    changes: Changes
    night: str  # Empty for a crew's file,
    outcome: Outcome  # and then this is its first night's.


class _Arrival(NamedTuple):
    """One of the file's nights, beside what is here of it."""

    id: str
    file: Log
    outcome: Outcome
    copy: Listing | None = None
    parting: int = 0
    other_copies: int = 0  # Of a new night: those that are damaged, or in other people's crews.


def import_file(
    crews: Crews, data: bytes, host: Device | None, hosted: Collection[str] | None, into: str = ""
) -> Imported:
    """Store a file, whole or not at all. `hosted` is the crews that it may change, or None for all. Raises BadInput."""
    if into not in ("", SEPARATE) and hosted is not None and into not in hosted:
        raise BadInput("This device is no longer a host of that crew. Nothing was stored.")
    contents = read_file(data)
    # The lock makes a file that is sent twice at once count once.
    with crews.nights.ledgers.lock(f"import {contents.nights[0].ledger.night.key}"):
        # The other half of a double tap may have made a crew since `hosted` was read.
        own = access.hosted_by(crews.database, host.id) if host else hosted
        arrivals = [_beside_its_copy(crews.nights, night, own) for night in paced(contents.nights)]
        first, left_out = arrivals[0], 0
        if first.outcome == "diverged" and not contents.is_crew:
            raise BadInput(
                f"That night is here already, and the two have diverged from entry {first.parting}. Nothing was stored."
            )
        crew = _crew_for(crews, contents, arrivals, hosted, into)
        if contents.is_crew or first.outcome != "unchanged":
            left_out = _store(crews.nights, contents, arrivals, crew, host)
    outcomes = Counter(arrival.outcome for arrival in arrivals)
    changes = Changes(outcomes["new"], outcomes["extended"], outcomes["diverged"], left_out)
    return Imported(crew.id, changes, "" if contents.is_crew else first.id, first.outcome)


def _beside_its_copy(nights: Nights, file: Log, hosted: Collection[str] | None) -> _Arrival:
    copies = directory.copies_of(nights.database, file.ledger.night.key)
    arrival = _Arrival(new_id(), file, "new", other_copies=len(copies))
    for copy in copies:
        if (hosted is None or copy.crew_id in hosted) and _is_readable(nights, copy.id):
            parting = _parting(nights.entries(copy.id, 1, copy.head), file.entries)
            if not parting:
                return _Arrival(copy.id, file, "extended" if len(file.entries) > copy.head else "unchanged", copy)
            arrival = _Arrival(copy.id, file, "diverged", copy, parting)
    return arrival


def _is_readable(nights: Nights, night: str) -> bool:
    """A damaged copy must not keep a good one out."""
    try:
        nights.ledgers.latest(night)
    except Unreadable:
        return False
    return True


def _parting(ours: Sequence[Entry], theirs: Sequence[Entry]) -> int:
    """The first entry at which two logs differ, or 0."""
    return next((one.seq for one, other in zip(paced(ours), theirs, strict=False) if one != other), 0)


def _crew_for(
    crews: Crews, contents: Contents, arrivals: list[_Arrival], hosted: Collection[str] | None, into: str
) -> Crew:
    """It has no nights if it is to be a new one. A night that is here already stays in its crew."""
    holding = Counter(arrival.copy.crew_id for arrival in arrivals if arrival.copy)
    if into == SEPARATE and holding.total() < len(arrivals):
        return crews.load(new_id())
    if into not in ("", SEPARATE) and (contents.is_crew or not holding):
        return crews.load(into) if directory.has_nights(crews.database, into) else crews.load(new_id())
    if holding:
        return crews.load(holding.most_common(1)[0][0])
    return _with_the_same_players(crews, contents, hosted) or crews.load(new_id())


def _with_the_same_players(crews: Crews, contents: Contents, hosted: Collection[str] | None) -> Crew | None:
    """Players keep their ids from one copy of a crew to another. Failing those, a host's own crews go by names."""
    nights = directory.all_nights(crews.database) if hosted is None else directory.nights_in(crews.database, hosted)
    latest_first = [crews.load(crew) for crew in dict.fromkeys(night.crew_id for night in reversed(nights))]
    names = {player.id: player.name for night in contents.nights for player in night.ledger.night.players.values()}

    def shared_players(crew: Crew) -> int:
        return sum(names.get(player.id) == player.name for player in crew.roster.players.values())

    if (closest := max(latest_first, key=shared_players, default=None)) and shared_players(closest):
        return closest
    if hosted is None:
        return None  # On a server with many crews, strangers may have the same names.
    for crew in latest_first:
        is_named_otherwise = contents.name and crew.given_name and name_key(contents.name) != name_key(crew.given_name)
        if crew.roster.knows_most(list(names.values())) and not is_named_otherwise:
            return crew
    return None


def _store(nights: Nights, contents: Contents, arrivals: list[_Arrival], crew: Crew, host: Device | None) -> int:
    """Returns how many of the file's seasons were left out."""
    in_this_crew = [each for each in arrivals if each.copy is None or each.copy.crew_id == crew.id]
    digests = [Digest.of(each.file.ledger.night) for each in paced(in_this_crew) if each.outcome != "diverged"]
    links = matched_by_name(crew.roster, digests, contents.merges)
    kept_seasons, left_out = joined(crew.seasons, contents.seasons)
    growing = [each for each in arrivals if each.outcome in ("new", "extended")]
    rows = [
        log.as_rows(each.id, paced(each.file.entries[each.copy.head if each.copy else 0 :])) for each in paced(growing)
    ]
    # A night's screens name its crew's rule sets.
    changed = [each.id for each in growing if each.copy] + [night.id for night in crew.nights if contents.rule_sets]
    try:
        with nights.changing_access(*changed) as connection:
            if not crew.nights:
                directory.add_crew(connection, crew.id)
                if host:
                    access.grant(connection, crew.id, host, "host", now())
            for (night_id, (entries, ledger), _, copy, _, other_copies), its_rows in zip(growing, rows, strict=True):
                if copy:
                    log.append_after(connection, entries[copy.head - 1], its_rows)
                elif directory.count_copies(connection, ledger.night.key) > other_copies:
                    raise Taken  # Another process has been sent the same file.
                else:
                    directory.add_night(connection, night_id, crew.id, ledger.night.key, ledger.night.started_at)
                    log.append(connection, its_rows)
            directory.set_aliases(connection, crew.id, links)
            if contents.is_crew:
                directory.name_crew(connection, crew.id, crew.given_name or contents.name)
                seasons.replace_all(connection, crew.id, map(astuple, kept_seasons))
                rule_sets.take_in(connection, crew.id, [as_kept(crew.id, each) for each in contents.rule_sets])
    except Taken as error:
        raise BadInput("A night changed during the import, so nothing was stored. Try again.") from error
    for each in growing:
        nights.ledgers.keep(each.id, each.file.ledger)
    return left_out
