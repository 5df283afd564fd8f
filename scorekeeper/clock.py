"""The time, and how pages write it."""

import time
from datetime import UTC, datetime, timedelta, timezone


def now() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000


class SteadyClock:
    """For timing taps. It follows the wall clock forward, as after a sleep, but keeps its pace if that is set back."""

    def __init__(self) -> None:
        self._ahead_of_monotonic = now() - _monotonic()

    def now(self) -> int:
        ticks = _monotonic()
        self._ahead_of_monotonic = max(self._ahead_of_monotonic, now() - ticks)
        return ticks + self._ahead_of_monotonic


def _monotonic() -> int:
    return time.monotonic_ns() // 1_000_000


def day(at: int, utc_offset: int | None = None) -> str:
    """Such as `Sat 2 Jan 2027`, at so many minutes east of UTC, or else in the server's time zone."""
    return _local(at, utc_offset).strftime("%a %d %b %Y").replace(" 0", " ")


def time_of_day(at: int, utc_offset: int | None = None) -> str:
    return _local(at, utc_offset).strftime("%H:%M")


def day_and_time(at: int, utc_offset: int | None = None) -> str:
    """For naming a night, since a day may have two."""
    return f"{day(at, utc_offset)}, {time_of_day(at, utc_offset)}"


def year(at: int, utc_offset: int | None = None) -> int:
    return _local(at, utc_offset).year


def _local(at: int, utc_offset: int | None) -> datetime:
    zone = None if utc_offset is None else timezone(timedelta(minutes=utc_offset))
    return datetime.fromtimestamp(at // 1000, UTC).astimezone(zone)
