"""All tables share one thread, so long jobs pause now and then."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
SLICE_SECONDS = 0.01


def paced(items: Iterable[T]) -> Iterator[T]:
    """Yield the items, letting other requests run whenever a slice of time is used up. Never use in a transaction."""
    due = time.perf_counter() + SLICE_SECONDS
    for item in items:
        yield item
        if time.perf_counter() > due:
            time.sleep(0.001)  # A sleep of 0 would not poll the sockets.
            due = time.perf_counter() + SLICE_SECONDS


def give_way() -> None:
    """Let whatever has just been woken run first."""
    time.sleep(0)
