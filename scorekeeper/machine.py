"""What the app asks of the machine beneath it. This is a computer that serves phones, and `pocket/` has a browser."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path


class Machine:
    """A library that only a computer needs is imported where it is used, so that a browser need not carry it."""

    journal_mode = "WAL"
    heartbeat_seconds = 11  # static/js/stream.js reconnects after 15 seconds of silence.
    compresses_replies = True
    when_damaged = "the server’s database is damaged. Whoever runs the server must restore a backup."
    when_unavailable = "the server’s database is full, locked or out of reach."

    def data_folder(self) -> str:
        from platformdirs import user_data_path

        return str(user_data_path("scorekeeper", appauthor=False))

    def lock(self, file: Path) -> AbstractContextManager[object]:
        """Keeps other processes waiting."""
        from filelock import FileLock

        return FileLock(file)

    def claim(self, file: Path) -> Callable[[], None] | None:
        """Take a lock and return its release, or None if it is held. The system releases it if the process dies."""
        from filelock import FileLock, Timeout

        lock = FileLock(file, thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return None
        return lock.release

    def in_background(self, job: Callable[[], None]) -> None:
        threading.Thread(target=job, daemon=True).start()

    def link(self, address: str, path: str) -> str:
        """What somebody else opens to reach this page of the app at this address."""
        return address + path
