"""Waking the open streams of a night. A slow reader keeps no backlog, only the latest sequence number."""

from collections.abc import Callable

from scorekeeper.store.changes import ACCESS_CHANGED


class Listener:
    __slots__ = ("_wake", "head", "must_check", "night")

    def __init__(self, night: str, wake: Callable[[], None]) -> None:
        self.night, self._wake = night, wake
        self.head = 0
        self.must_check = True  # Ask the database again whether this device may watch, and where the log stands.

    def hear(self, seq: int) -> None:
        if seq == ACCESS_CHANGED:
            self.must_check, self.head = True, 0
        elif seq <= self.head:
            return  # This process's own write, heard back from PostgreSQL.
        self.head = max(self.head, seq)
        self._wake()


class Hub:
    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}

    @property
    def tables(self) -> int:
        """How many nights have a phone or a screen open on them."""
        return len(self._listeners)

    def add(self, listener: Listener) -> None:
        self._listeners.setdefault(listener.night, set()).add(listener)

    def remove(self, listener: Listener) -> None:
        self._listeners[listener.night].discard(listener)
        if not self._listeners[listener.night]:
            del self._listeners[listener.night]

    def publish(self, night: str, seq: int) -> None:
        for listener in tuple(self._listeners.get(night, ())):
            listener.hear(seq)

    def check_all(self) -> None:
        for night in tuple(self._listeners):
            self.publish(night, ACCESS_CHANGED)
