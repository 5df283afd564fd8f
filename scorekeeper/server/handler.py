"""One connection to the built-in server."""

import errno
import socket
from collections.abc import Iterator, Sequence
from contextlib import suppress
from http.client import HTTPException
from typing import Any

from gevent.pywsgi import WSGIHandler, WSGIServer

from scorekeeper.web.live.stream import HAND_OVER, Stream

IDLE_SECONDS = 900
MAX_IDLE = 500  # Each costs 24 KB, and a browser keeps one beside its stream. Past this, replies close theirs.
_TLS_HANDSHAKE = b"\x16"
_OUT_OF_REACH = (errno.EHOSTUNREACH, errno.EHOSTDOWN, errno.ENETUNREACH, errno.ENETDOWN, errno.ENOTCONN)


class Handler(WSGIHandler):  # type: ignore[misc]
    response_use_chunked: bool
    idle = 0  # How many are waiting for a request.

    def __init__(self, connection: socket.socket, address: Any, server: WSGIServer) -> None:
        host, port = address[:2]
        # An IPv6 socket gives a phone on IPv4 a longer form of its address.
        super().__init__(connection, (host.removeprefix("::ffff:"), port), server, connection.makefile("rb", 1024))

    def handle(self) -> None:
        with suppress(OSError):  # The app's errors go to handle_error, so this is the connection failing.
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or each keep-alive reply stalls 40 ms.
            self.socket.settimeout(IDLE_SECONDS)  # A phone that walks away never closes its sockets.
            super().handle()

    def read_requestline(self) -> Any:
        Handler.idle += 1
        try:
            if self.rfile.peek(1).startswith(_TLS_HANDSHAKE):
                return ""  # Hanging up at once sends a browser that tried https:// back to http://.
            return super().read_requestline()
        finally:
            Handler.idle -= 1

    def read_request(self, raw_requestline: str) -> Any:
        try:
            return super().read_request(raw_requestline)
        except (OSError, HTTPException):  # The headers never came, or were too many.
            return False

    def _hand_over(self, stream: Stream) -> Iterator[bytes]:
        """A response body that sends the headers, and leaves the connection open in the server's Lines."""
        self.write(b"")
        self.server.lines.add(self.socket.dup(), stream, self.response_use_chunked)
        self.response_use_chunked, self.close_connection = False, True
        yield from ()

    def start_response(self, status: str, headers: Sequence[tuple[str, str]], exc_info: Any = None) -> Any:
        if Handler.idle >= MAX_IDLE:
            headers = [*headers, ("Connection", "close")]
        return super().start_response(status, headers, exc_info)

    def handle_error(self, kind: type[BaseException], error: BaseException, traceback: Any) -> None:
        if _is_lost_connection(error):
            self.close_connection = True
        else:
            super().handle_error(kind, error, traceback)

    def run_application(self) -> None:
        self.environ[HAND_OVER] = self._hand_over
        try:
            super().run_application()
        finally:
            del self.environ[HAND_OVER]  # Or the two would hold each other until a full collection.

    def log_request(self) -> None:
        """There is no access log, since join links hold codes."""

    def log_error(self, *_: object) -> None:
        """gevent calls this to quote a malformed request, which may hold a code too. Its sender gets a 400."""


def _is_lost_connection(error: BaseException) -> bool:
    if isinstance(error, ConnectionError | TimeoutError):
        return True
    return isinstance(error, OSError) and error.errno in _OUT_OF_REACH
