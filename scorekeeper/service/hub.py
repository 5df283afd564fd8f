"""Waking the open streams of a night. A slow reader keeps no backlog, only the latest sequence number."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from scorekeeper.store.changes import ACCESS_CHANGED


class Listener:
    __slots__ = ("_woken", "head", "must_check")

    def __init__(self) -> None:
        self.head = 0
        self.must_check = True  # Ask the database again whether this device may watch, and where the log stands.
        self._woken = threading.Event()

    def wake(self, seq: int) -> None:
        if seq == ACCESS_CHANGED:
            self.must_check, self.head = True, 0
        elif seq <= self.head:
            return  # This process's own write, heard back from PostgreSQL.
        self.head = max(self.head, seq)
        self._woken.set()

    def wait(self, seconds: float) -> bool:
        if woken := self._woken.wait(seconds):
            self._woken.clear()
        return woken


class Hub:
    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}

    @contextmanager
    def listening(self, night: str) -> Iterator[Listener]:
        listener = Listener()
        self._listeners.setdefault(night, set()).add(listener)
        try:
            yield listener
        finally:
            self._listeners[night].discard(listener)
            if not self._listeners[night]:
                del self._listeners[night]

    def publish(self, night: str, seq: int) -> None:
        for listener in tuple(self._listeners.get(night, ())):
            listener.wake(seq)

    def check_all(self) -> None:
        for night in tuple(self._listeners):
            self.publish(night, ACCESS_CHANGED)
