"""Time: what it is, and sharing it. All tables run on one thread, so long jobs pause now and then."""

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


def now() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000


def day(at: int) -> str:
    """Such as `Sat 2 Jan 2027`, in the server's time zone."""
    return time.strftime("%a %d %b %Y", time.localtime(at // 1000)).replace(" 0", " ")


def time_of_day(at: int) -> str:
    return time.strftime("%H:%M", time.localtime(at // 1000))
