"""The time, and how pages write it."""

import time


def now() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000


def day(at: int) -> str:
    """Such as `Sat 2 Jan 2027`, in the server's time zone."""
    return time.strftime("%a %d %b %Y", time.localtime(at // 1000)).replace(" 0", " ")


def time_of_day(at: int) -> str:
    return time.strftime("%H:%M", time.localtime(at // 1000))
