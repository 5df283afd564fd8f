"""Whether this process has room for another table."""

import time
from collections import deque
from collections.abc import Callable
from statistics import median

from .hub import Hub

FEW_TABLES = 20  # With fewer, any slowness is some long job's, and will pass.
MOST_TABLES = 1_000
_LATE_SECONDS = 0.02
_SAMPLE_SECONDS, _SAMPLES = 0.25, 40


class Load:
    """All tables share one thread, so how late a sleeper wakes is how long a tap waits for its turn."""

    def __init__(self, hub: Hub, in_background: Callable[[Callable[[], None]], None]) -> None:
        self._hub, self._in_background = hub, in_background
        self._lateness: deque[float] = deque(maxlen=_SAMPLES)
        self._is_watching = False

    @property
    def is_full(self) -> bool:
        is_behind = bool(self._lateness) and median(self._lateness) > _LATE_SECONDS
        return is_behind or self._hub.tables >= MOST_TABLES

    def watch(self) -> None:
        """Call as a stream opens."""
        if self._hub.tables >= FEW_TABLES and not self._is_watching:
            self._is_watching = True
            self._in_background(self._watch_while_crowded)

    def _watch_while_crowded(self) -> None:
        self._lateness.extend([0.0] * _SAMPLES)
        while self._hub.tables >= FEW_TABLES:
            due = time.monotonic() + _SAMPLE_SECONDS
            time.sleep(_SAMPLE_SECONDS)
            self._lateness.append(time.monotonic() - due)
        self._lateness.clear()
        self._is_watching = False
