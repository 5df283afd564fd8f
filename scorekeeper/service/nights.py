"""The one write path: take a tap, commit it, wake the phones."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from scorekeeper.clock import SteadyClock, now
from scorekeeper.night.events import Entry, Person
from scorekeeper.night.ledger import Ledger
from scorekeeper.night.replies import Reply, same
from scorekeeper.night.reports.advice import saved_before
from scorekeeper.night.take import take
from scorekeeper.night.tap import Tap
from scorekeeper.pacing import paced
from scorekeeper.store import access, changes, directory, log
from scorekeeper.store.access import Device
from scorekeeper.store.database import Database, Taken, Unavailable

from .hub import Hub
from .ledgers import Ledgers, StoredRecords
from .load import Load

RETRIES = 50


class Overtaken(Exception):
    """The crew has gained a night since it was read, as when two hosts play again at once."""


class Nights:
    def __init__(self, database: Database) -> None:
        self.database, self.hub, self.clock = database, Hub(), SteadyClock()
        self.ledgers = Ledgers(database, self.hub)
        self.load = Load(self.hub, database.machine.in_background)

    def entries(self, night: str, first: int, last: int) -> list[Entry]:
        return log.read(self.database, night, first, last)

    def submit(
        self,
        night: str,
        head: int,
        tap: Tap,
        people: Callable[[Sequence[str]], list[Person]],
        is_someone_else: Callable[[str, str], bool] = lambda player, name: False,
    ) -> tuple[Ledger, Reply]:
        """Store what a tap causes. Raises Unavailable if it could not be saved."""
        records = StoredRecords(self.database, night, people, is_someone_else)
        with self.ledgers.lock(night):
            ledger = self.ledgers.at_least(night, head)
            for _ in range(RETRIES):
                with suppress(Taken):
                    return self._submit(night, ledger, tap, records)
                ledger = self.ledgers.latest(night)  # The log has moved on, so decide again after what it holds now.
        raise Unavailable("too many writers at once")

    def _submit(self, night: str, ledger: Ledger, tap: Tap, records: StoredRecords) -> tuple[Ledger, Reply]:
        if stored := (earlier := log.outcome_of(self.database, night, tap.phone, tap.id)):
            ledger = self.ledgers.at_least(night, stored)
            return ledger, saved_before(ledger, stored)
        after, reply = take(ledger, tap, records)
        if earlier is not None:  # It changed nothing before, so it changes nothing now. Say why, if that still holds.
            return ledger, reply if reply.status == "same" else same("")
        if reply.status == "saved":
            self.append(night, ledger.recent[-1], after.recent[-1:], after)
        elif reply.status == "same":
            with self.database.transaction() as connection:
                log.echo(connection, night, tap.phone, tap.id, reply.same_as)
        return after, reply

    def append(self, night: str, following: Entry, entries: Sequence[Entry], after: Ledger) -> None:
        """Commit entries that are known to fit, then tell the phones. Raises Taken unless the log ends as given."""
        rows = log.as_rows(night, paced(entries))
        with self.database.transaction() as connection:
            log.append_after(connection, following, rows)
            changes.notify(connection, night, after.seq)
        self.ledgers.keep(night, after)
        self.hub.publish(night, after.seq)

    def create(
        self,
        night: str,
        entries: Sequence[Entry],
        ledger: Ledger,
        host: Device | None,
        crew: str | None = None,
        known: Collection[str] | None = None,
    ) -> None:
        """Store a new night, in a new crew unless one is given. Raises Taken if the id is in use.

        Raises Overtaken if the crew has a night beyond those that are `known`.
        """
        rows = log.as_rows(night, paced(entries))
        with self.database.sole_transaction() as connection:
            if crew is None:
                directory.add_crew(connection, crew := new_id())
            elif known is not None and directory.night_ids(connection, crew) - {night, *known}:
                raise Overtaken
            directory.add_night(connection, night, crew, ledger.night.key, ledger.night.started_at)
            log.append(connection, rows)
            if host:
                access.grant(connection, crew, host, "host", now())
        self.ledgers.keep(night, ledger)

    @contextmanager
    def changing_access(self, *nights: str) -> Iterator[Any]:
        """A transaction after which every open stream of these nights goes through the gate again."""
        with self.database.sole_transaction() as connection:
            yield connection
            for night in nights:
                changes.notify(connection, night, changes.ACCESS_CHANGED)
        for night in nights:
            self.ledgers.forget(night)

    def delete(self, night: str, crew: str) -> None:
        with self.ledgers.lock(night), self.changing_access(night) as connection:
            directory.delete_night(connection, night, crew)
        self.database.scrub(night)

    def follow_other_processes(self) -> None:
        """Runs until the database closes."""
        for change in changes.listen(self.database):
            if change:
                self.ledgers.hear(*change)
            else:
                self.ledgers.forget_all()


def new_id() -> str:
    return access.random_text(12).lower()
