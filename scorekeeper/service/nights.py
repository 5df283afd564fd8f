"""The one write path: decide, commit, publish. It also keeps the folded state of the nights in use."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from scorekeeper.clock import now
from scorekeeper.night.commands import Command
from scorekeeper.night.decide import decide
from scorekeeper.night.events import Entry, Person
from scorekeeper.night.ledger import RECENT, Ledger, extend, replay, undone_in
from scorekeeper.night.replies import AlreadySo, Refusal
from scorekeeper.night.tap import Tap
from scorekeeper.pacing import paced
from scorekeeper.rules import BadInput
from scorekeeper.store import access, changes, directory, log
from scorekeeper.store.access import Device
from scorekeeper.store.database import Database, Taken, Unavailable

from .hub import Hub

CACHED_ROUNDS = 30_000  # A night weighs its rounds plus ten.
RETRIES = 50


class Sender(NamedTuple):
    """Who tapped, and when."""

    phone: str
    tap: str
    at: int
    by_host: bool = False
    who: str = ""


class Receipt(NamedTuple):
    ledger: Ledger
    seq: int = 0  # The entry that this tap is stored as, now or on an earlier try.
    already: AlreadySo | None = None


class Nights:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.hub = Hub()
        self.on_forget: list[Callable[[str | None], None]] = []  # Other caches, told of a night to drop, or of all.
        self._ledgers: LRUCache[str, Ledger] = LRUCache(CACHED_ROUNDS, lambda ledger: len(ledger.night.rounds) + 10)
        self._locks: WeakValueDictionary[str, Any] = WeakValueDictionary()

    def ledger(self, night: str, head: int) -> Ledger:
        """The night as of this sequence number or later."""
        if cached := self.cached(night, head):
            return cached
        with self._lock(night):
            self._ledgers[night] = ledger = self.cached(night, head) or self._catch_up(night, head)
            return ledger

    def cached(self, night: str, head: int) -> Ledger | None:
        ledger = self._ledgers.get(night)
        return ledger if ledger and ledger.seq >= head else None

    def entries(self, night: str, first: int, last: int) -> list[Entry]:
        return log.read(self.database, night, first, last)

    def submit(
        self,
        night: str,
        head: int,
        command: Command,
        sender: Sender,
        identify: Callable[[list[str]], list[Person]],
        rule_on: Callable[[str], str],
    ) -> Receipt:
        """Store what a command causes. Raises BadInput if it is refused, or Unavailable if it could not be saved."""

        def drinks_between(start: int, end: int) -> list[Entry]:
            found = log.drinks_between(self.database, night, sender.phone, sender.tap, start, end)
            return [entry for entry in found if entry.seq not in ledger.undone]

        tap = Tap(sender.at, sender.phone, sender.by_host, identify, drinks_between, self._reader(night), rule_on)
        with self._lock(night):
            for _ in range(RETRIES):
                ledger = self.ledger(night, head)
                with suppress(Taken):
                    return self._submit(night, ledger, command, sender, tap)
                head = self._head(night)  # Another process wrote first, so decide again after what it wrote.
        raise Unavailable("too many writers at once")

    def _submit(self, night: str, ledger: Ledger, command: Command, sender: Sender, tap: Tap) -> Receipt:
        if seq := (seen := log.seen(self.database, night, sender.phone, sender.tap)):
            return Receipt(self.ledger(night, seq), seq)
        if seen is not None:  # It changed nothing before, so it changes nothing now. Say why, if that still holds.
            with suppress(BadInput):
                if isinstance(again := decide(ledger, command, tap), AlreadySo):
                    return Receipt(ledger, already=again)
            return Receipt(ledger, already=AlreadySo(""))
        outcome = decide(ledger, command, tap)
        if isinstance(outcome, AlreadySo):
            with self.database.transaction() as connection:
                log.echo(connection, night, sender.phone, sender.tap, outcome.same_as)
            return Receipt(ledger, already=outcome)
        who = sender.who if sender.who in ledger.night.players else ""
        entry = Entry(ledger.seq + 1, sender.at, sender.phone, sender.tap, outcome, who)
        after = extend(ledger, entry, tap.entries)
        log.check_storable(entry)
        self.append(night, [entry], after)
        return Receipt(after, entry.seq)

    def append(self, night: str, entries: Sequence[Entry], after: Ledger) -> None:
        """Commit entries that are known to fit, then tell the phones. Raises Taken if the log has moved on."""
        rows = log.as_rows(night, paced(entries))
        with self.database.transaction() as connection:
            log.append(connection, rows)
            changes.notify(connection, night, after.seq)
        self._ledgers[night] = after
        self.hub.publish(night, after.seq)

    def create(
        self, night: str, entries: Sequence[Entry], ledger: Ledger, host: Device | None, crew: str | None = None
    ) -> None:
        """Store a new night, in a new crew unless one is given. Raises Taken if the id is in use."""
        rows = log.as_rows(night, paced(entries))
        with self.database.transaction() as connection:
            if crew is None:
                directory.add_crew(connection, crew := new_id())
            directory.add_night(connection, night, crew, ledger.night.key, ledger.night.started_at)
            log.append(connection, rows)
            if host:
                access.grant(connection, crew, host, "host", now())
        self._ledgers[night] = ledger

    @contextmanager
    def changing_access(self, *nights: str) -> Iterator[Any]:
        """A transaction after which every open stream of these nights goes through the gate again."""
        with self.database.transaction() as connection:
            yield connection
            for night in nights:
                changes.notify(connection, night, changes.ACCESS_CHANGED)
        for night in nights:
            self._heard(night, changes.ACCESS_CHANGED)

    def delete(self, night: str, crew: str) -> None:
        with self._lock(night), self.changing_access(night) as connection:
            directory.delete_night(connection, night, crew)
        self.database.scrub(night)

    def follow_other_processes(self) -> None:
        """Runs for ever."""
        for notice in changes.listen(self.database):
            if notice:
                self._heard(*notice)
            else:
                self._forget(None)
                self.hub.check_all()

    def _heard(self, night: str, seq: int) -> None:
        if seq == changes.ACCESS_CHANGED:
            self._forget(night)  # It may have been deleted.
        self.hub.publish(night, seq)

    def _forget(self, night: str | None) -> None:
        if night is None:
            self._ledgers.clear()
        else:
            self._ledgers.pop(night, None)
        for forget in self.on_forget:
            forget(night)

    def _catch_up(self, night: str, head: int) -> Ledger:
        if (ledger := self._ledgers.get(night)) and head - ledger.seq <= RECENT:
            with suppress(BadInput):  # An imported stretch is only known to fit as a whole.
                for entry in self.entries(night, ledger.seq + 1, head):
                    ledger = extend(ledger, entry, self._reader(night))
                return ledger
        if not (entries := self.entries(night, 1, head)):
            raise Refusal("That night has been deleted.")
        return folded(entries)

    def _head(self, night: str) -> int:
        if not (found := directory.nights_in(self.database, [night])):
            raise Refusal("That night has been deleted.")
        return found[0].head

    def _reader(self, night: str) -> Callable[[int, int], Iterator[Entry]]:
        return lambda first, last: paced(self.entries(night, first, last))

    def _lock(self, night: str) -> Any:
        return self._locks.setdefault(night, threading.RLock())


def folded(entries: Sequence[Entry]) -> Ledger:
    return replay(paced(entries), undone_in(entries))


def new_id() -> str:
    return access.random_text(12).lower()
