"""The folded state of the nights in use, kept true to the database even if that is restored from a backup."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from scorekeeper.night.events import Entry, Person, Redone, Undone
from scorekeeper.night.ledger import RECENT, Ledger, extend, replay, undone_in
from scorekeeper.pacing import paced
from scorekeeper.rules import BadInput
from scorekeeper.store import directory, log
from scorekeeper.store.changes import ACCESS_CHANGED
from scorekeeper.store.database import Database, Unavailable

from .hub import Hub

CACHED_ROUNDS = 30_000  # A night weighs its rounds plus ten.


class Unreadable(BadInput):
    """A night's log is damaged. It can still be exported and deleted."""


class StoredRecords(NamedTuple):
    database: Database
    night: str
    find_people: Callable[[Sequence[str]], list[Person]] = lambda names: []
    is_taken: Callable[[str, str], bool] = lambda player, name: False

    def entries(self, first: int, last: int) -> Iterator[Entry]:
        return paced(log.read(self.database, self.night, first, last))

    def echoes(self, phone: str) -> dict[str, int]:
        return log.echoes(self.database, self.night, phone)

    def people(self, names: Sequence[str]) -> list[Person]:
        return self.find_people(names)

    def is_someone_else(self, player: str, name: str) -> bool:
        return self.is_taken(player, name)


class Ledgers:
    def __init__(self, database: Database, hub: Hub) -> None:
        self._database, self._hub = database, hub
        self.on_forget: list[Callable[[str | None], None]] = []  # Other caches, told of a night to drop, or of all.
        self._ledgers: LRUCache[str, Ledger] = LRUCache(CACHED_ROUNDS, lambda ledger: len(ledger.night.rounds) + 10)
        self._locks: WeakValueDictionary[str, Any] = WeakValueDictionary()

    def cached(self, night: str, head: int, last_tap: str) -> Ledger | None:
        """The kept ledger, if it ends where the stored log was found to end."""
        ledger = self._ledgers.get(night)
        return ledger if ledger and (ledger.seq, ledger.recent[-1].tap) == (head, last_tap) else None

    def as_found(self, night: str, head: int, last_tap: str) -> Ledger:
        """For a request, which has just read where the log ends."""
        return self.cached(night, head, last_tap) or self.latest(night)

    def at_least(self, night: str, seq: int) -> Ledger:
        ledger = self._ledgers.get(night)
        return ledger if ledger and ledger.seq >= seq else self.latest(night)

    def latest(self, night: str) -> Ledger:
        """Raises BadInput if the night has been deleted, and Unreadable if it is damaged."""
        with self.lock(night):
            if not (found := directory.nights_in(self._database, [night])):
                raise BadInput("That night has been deleted.")
            head = found[0].head
            ledger = self.cached(night, head, found[0].last_tap)
            if ledger is None:
                with reading(night):
                    self._ledgers[night] = ledger = self._caught_up(night, head) or self._loaded(night, head)
            return ledger

    def keep(self, night: str, ledger: Ledger) -> None:
        self._ledgers[night] = ledger

    def hear(self, night: str, seq: int) -> None:
        """Another process, or this one, has written this entry or changed who may see the night."""
        if seq == ACCESS_CHANGED:
            self.forget(night)  # It may have been deleted.
            return
        if (ledger := self._ledgers.get(night)) and seq < ledger.seq:  # Old news, unless the log has been set back.
            with suppress(BadInput, Unavailable):
                self.latest(night)
        self._hub.publish(night, seq)

    def forget(self, night: str) -> None:
        """Drop all that is kept of a night, and send its streams through the gate again."""
        self._ledgers.pop(night, None)
        for forget in self.on_forget:
            forget(night)
        self._hub.publish(night, ACCESS_CHANGED)

    def forget_all(self) -> None:
        self._ledgers.clear()
        for forget in self.on_forget:
            forget(None)
        self._hub.check_all()

    def lock(self, night: str) -> Any:
        return self._locks.setdefault(night, threading.RLock())

    def _caught_up(self, night: str, head: int) -> Ledger | None:
        """The kept ledger with what has been written since, if that is the quicker way."""
        if (ledger := self._ledgers.get(night)) is None:
            return None
        entries = log.read(self._database, night, ledger.seq, min(head, ledger.seq + RECENT))
        if entries[:1] != [ledger.recent[-1]]:  # The database has been restored, and no longer holds what was kept.
            self.forget(night)
            return None
        # An imported stretch with an undo in it is only known to fit as a whole.
        has_an_early_undo = any(isinstance(entry.event, Undone | Redone) for entry in entries[2:])
        if len(entries) != head - ledger.seq + 1 or has_an_early_undo:
            return None
        for entry in entries[1:]:
            ledger = extend(ledger, entry, StoredRecords(self._database, night))
        return ledger

    def _loaded(self, night: str, head: int) -> Ledger:
        entries = log.read(self._database, night, 1, head)
        if len(entries) != head:
            raise LookupError(f"it has {len(entries)} of {head} entries")
        return folded(entries)


def folded(entries: Sequence[Entry]) -> Ledger:
    return replay(paced(entries), undone_in(entries))


@contextmanager
def reading(night: str) -> Iterator[None]:
    """Whatever is wrong with one night's log, it must harm no other page."""
    try:
        yield
    except Unavailable:
        raise
    except Exception as error:
        logging.getLogger(__name__).error("Night %s cannot be read: %s", night, type(error).__name__)
        raise Unreadable("This night’s record is damaged, so it cannot be opened.") from error
