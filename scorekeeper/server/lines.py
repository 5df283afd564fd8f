"""Open streams, kept without a greenlet each. Thousands wait at once, so each costs little more than its socket."""

import logging
import time
from collections.abc import Callable
from typing import Any

import gevent

from scorekeeper.pacing import paced
from scorekeeper.web.live.stream import HEARTBEAT, Stream

_SWEEP_SECONDS = 0.25


class Line:
    """One stream's connection. One greenlet at a time writes to it."""

    __slots__ = ("_is_chunked", "_lines", "_socket", "_stream", "has_news", "is_busy", "sent_at")

    def __init__(self, lines: "Lines", socket: Any, stream: Stream, is_chunked: bool) -> None:
        self._lines, self._socket, self._stream, self._is_chunked = lines, socket, stream, is_chunked
        self.has_news = self.is_busy = False
        self.sent_at = time.monotonic()

    def wake(self) -> None:
        self.has_news = True
        self._lines.queue(self)

    def take_turn(self) -> None:
        """Send the news, or else a heartbeat, without waiting for the phone."""
        self._guarded(self._send)

    def _send(self) -> None:
        has_news, self.has_news = self.has_news, False
        data = self._framed(self._stream.news() if has_news else HEARTBEAT)
        try:
            sent = self._socket.send(data, timeout=0)
        except BlockingIOError:
            sent = 0
        if sent < len(data):
            gevent.spawn(self._guarded, self._send_slowly, data[sent:])
        else:
            self._end_turn()

    def _send_slowly(self, rest: bytes) -> None:
        self._socket.sendall(rest)
        self._end_turn()

    def _framed(self, events: bytes) -> bytes:
        if not self._is_chunked:
            return events
        chunk = b"%x\r\n%s\r\n" % (len(events), events) if events else b""
        return chunk + b"0\r\n\r\n" if self._stream.is_over else chunk

    def _end_turn(self) -> None:
        if self._stream.is_over:
            self._hang_up()
            return
        self.is_busy, self.sent_at = False, time.monotonic()
        if self.has_news:
            self._lines.queue(self)

    def _guarded(self, step: Callable[..., None], *args: bytes) -> None:
        """Whatever goes wrong with one line, the others get their turns, and its phone connects again."""
        try:
            step(*args)
        except OSError:
            self._hang_up()
        except Exception:
            logging.getLogger(__name__).exception("A stream failed")
            self._hang_up()

    def _hang_up(self) -> None:
        self._lines.open.discard(self)
        self._stream.close()
        self._socket.close()


class Lines:
    def __init__(self, heartbeat_seconds: float) -> None:
        self.open: set[Line] = set()
        self._due: list[Line] = []
        gevent.spawn(self._keep_alive, heartbeat_seconds)

    def add(self, socket: Any, stream: Stream, is_chunked: bool) -> None:
        """The response's headers have been sent."""
        self.open.add(line := Line(self, socket, stream, is_chunked))
        stream.open(line.wake)
        line.wake()

    def queue(self, line: Line) -> None:
        """Lines that are woken together share a greenlet, so a night that is slow to load holds up no later one."""
        if line.is_busy:
            return
        line.is_busy = True
        if not self._due:
            gevent.spawn_raw(self._take_turns)
        self._due.append(line)

    def _take_turns(self) -> None:
        due, self._due = self._due, []
        for line in paced(due):
            line.take_turn()

    def _keep_alive(self, heartbeat_seconds: float) -> None:
        while True:
            gevent.sleep(_SWEEP_SECONDS)
            long_ago = time.monotonic() - heartbeat_seconds
            for line in [line for line in self.open if line.sent_at < long_ago]:
                self.queue(line)
