"""From one night of a crew to the next: which is running, what carries over, and who goes along."""

from collections.abc import Sequence

from scorekeeper.clock import now
from scorekeeper.night.commands import End
from scorekeeper.night.events import Person
from scorekeeper.night.state import NO_ORDER, Finish
from scorekeeper.night.tap import Tap
from scorekeeper.store import following, log
from scorekeeper.store.directory import Listing

from .crews import Crew, Crews
from .nights import Nights

CARRIES_ON_MS = 6 * 3_600_000


def running_night(crews: Crews, nights: Sequence[Listing]) -> Listing | None:
    """The newest of a crew's nights that has not ended. One that was left open before a later one does not count."""
    for night in reversed(nights):
        if not crews.digest(night).ended and (night == nights[-1] or _is_recent(crews, night)):
            return night
    return None


def _is_recent(crews: Crews, night: Listing) -> bool:
    if not crews.digest(night).is_readable:
        return False
    [last] = log.read(crews.database, night.id, night.head, night.head)
    return now() - last.at <= CARRIES_ON_MS


def pecking_order(crews: Crews, crew: Crew, night: Listing, people: Sequence[Person]) -> Finish:
    """How these people stood at the end of an earlier night."""
    if not crews.digest(night).is_readable:
        return NO_ORDER
    lineup = crews.nights.ledgers.as_found(night.id, night.head, night.last_tap).night.lineup
    if not lineup.ranked:
        return NO_ORDER
    person, here = crew.roster.person, {each.id for each in people}
    order = [person[player] for player in lineup.order if player in person]
    shared = {person.get(player) for player in lineup.shared}
    places = tuple(player for player in dict.fromkeys(order) if player in here)
    return Finish(places, tuple(player for player in places if player in shared))


def end_night(nights: Nights, night: Listing, phone: str, tap_id: str) -> None:
    """For a host who has chosen to end it and start the next."""
    tap = Tap(End(sure=True), phone, tap_id, nights.clock.now(), night.head, by_host=True)
    nights.submit(night.id, night.head, tap, people=lambda names: [])


def just_played(crews: Crews, nights: Sequence[Listing], source: Listing, night: str) -> Listing:
    """The night whose table is in the room for `night`: the one played again, or the latest if that is long past."""
    is_its_table = _is_recent(crews, source) and following.night_after(crews.database, source.id) in ("", night)
    return source if is_its_table else nights[-1]


def bring_along(crews: Crews, previous: Listing, night: str) -> None:
    """Let a table's phones and screens into its next night, and tell those that are open.

    `previous` is as it was listed before being ended for this, so a night that was left open last week is not recent.
    """
    is_recent = _is_recent(crews, previous)
    with crews.nights.changing_access(previous.id) as connection:
        if not following.link(connection, previous.id, night):
            return
        if is_recent:
            following.bring_everyone(connection, previous.id, night)
        else:
            following.bring_the_invited(connection, previous.id, night, players_since=now() - CARRIES_ON_MS)


def bring_the_invited(crews: Crews, crew: Crew, night: str) -> None:
    """A screen may have been left on a night that is not the latest, as when a later one has been imported since."""
    left_behind = following.left_with_invited(crews.database, crew.id)
    for earlier, digest in zip(crew.nights, crew.roster.digests, strict=True):
        if earlier.id in left_behind and earlier.id != night and digest.ended:
            with crews.nights.changing_access(earlier.id) as connection:
                if following.link(connection, earlier.id, night):
                    following.bring_the_invited(connection, earlier.id, night, players_since=now() - CARRIES_ON_MS)
