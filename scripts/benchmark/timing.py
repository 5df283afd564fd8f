"""Timing requests and pushes with as little client as possible, and printing the results."""

import selectors
import socket
import time
from collections.abc import Callable, Sequence
from statistics import median, quantiles

from tests.support.wire import FORM, HTMX, Wire

HEARTBEAT = b"1e\r\nevent: heartbeat\ndata: alive\n\n\r\n"  # As one HTTP chunk.


def p95(samples: Sequence[float]) -> float:
    return quantiles(samples, n=20)[-1]


def timed(action: Callable[[], object]) -> float:
    """In milliseconds, as is every figure here."""
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def fetch(wire: Wire, path: str, **headers: str) -> float:
    def get() -> None:
        status = wire.request("GET", path, **{"Accept-Encoding": "gzip", **headers})[0].status
        assert status == 200, (path, status)

    return timed(get)


def open_stream(wire: Wire, screen: str = "table") -> socket.socket:
    stream = socket.create_connection(("127.0.0.1", wire.port))
    stream.sendall(
        f"GET {wire.night}/stream/{screen} HTTP/1.1\r\nHost: bench\r\nCookie: {wire.cookie}\r\n\r\n".encode()
    )
    while not stream.recv(1 << 18).endswith(b"\n\n\r\n"):
        pass
    return stream


def ends_a_change(data: bytes) -> bool:
    assert data, "a stream closed"
    return data.replace(HEARTBEAT, b"").endswith(b"\n\n\r\n")


class Audience:
    def __init__(self, phones: Sequence[Wire], big_screens: Sequence[Wire] = ()) -> None:
        self.selector = selectors.DefaultSelector()
        self.streams = [open_stream(phone) for phone in phones] + [open_stream(tv, "board") for tv in big_screens]
        for stream in self.streams:
            self.selector.register(stream, selectors.EVENT_READ, stream)

    def time(self, tapper: Wire, path: str, body: str) -> tuple[float, bytes]:
        """From sending a POST until the last stream has the whole change. Also returns the reply."""
        waiting = set(self.streams)
        start = time.perf_counter()
        tapper.connection.request("POST", path, body.encode(), {"Cookie": tapper.cookie, **FORM, **HTMX})
        while waiting:
            ready = self.selector.select(20)
            assert time.perf_counter() < start + 20, tapper.connection.getresponse().read()[:300]
            waiting.difference_update(key.data for key, _ in ready if ends_a_change(key.data.recv(1 << 18)))
        return (time.perf_counter() - start) * 1000, tapper.connection.getresponse().read()

    def close(self) -> None:
        for stream in self.streams:
            stream.close()


def heading(text: str) -> None:
    print(f"\n### {text}\n\n| What | Measured | Ratio | Target | Met |\n|---|---|---|---|---|")


def ratio(what: str, ms: float | Sequence[float], base: float, target: float | None = None, of: str = "") -> None:
    value = ms if isinstance(ms, float) else median(ms)
    goal = f"{target:g}x | {'yes' if value / base <= target else 'NO'}" if target else " | "
    print(
        f"| {what} | {value:.{2 if value < 100 else 0}f} ms | {value / base:.2f}x{of and ' ' + of} | {goal} |",
        flush=True,
    )


def figure(what: str, value: float, unit: str, most: float | None = None) -> None:
    goal = f"{most:g} | {'yes' if value <= most else 'NO'}" if most is not None else " | "
    print(f"| {what} | {round(value, 3 if value < 10 else 1):,g} {unit} | | {goal} |", flush=True)
