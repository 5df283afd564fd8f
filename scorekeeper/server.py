"""The built-in server. gevent must have patched the standard library before this is imported."""

import errno
import gc
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from http.client import HTTPException
from typing import Any

import gevent
from flask import Flask
from gevent.pywsgi import WSGIHandler, WSGIServer

from scorekeeper.config import CannotStart, Config

OPEN_FILES = 65_536
IDLE_SECONDS = 900
MAX_IDLE = 500  # Each costs 24 KB, and a browser keeps one beside its stream. Past this, replies close theirs.
_TLS_HANDSHAKE = b"\x16"
_OUT_OF_REACH = (errno.EHOSTUNREACH, errno.EHOSTDOWN, errno.ENETUNREACH, errno.ENETDOWN, errno.ENOTCONN)


class Handler(WSGIHandler):  # type: ignore[misc]
    """One connection. Thousands stay open at once, so each must be small."""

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

    def start_response(self, status: str, headers: Sequence[tuple[str, str]], exc_info: Any = None) -> Any:
        if Handler.idle >= MAX_IDLE:
            headers = [*headers, ("Connection", "close")]
        return super().start_response(status, headers, exc_info)

    def handle_error(self, kind: type[BaseException], error: BaseException, traceback: Any) -> None:
        if _is_lost_connection(error):
            self.close_connection = True
        else:
            super().handle_error(kind, error, traceback)

    def log_request(self) -> None:
        """There is no access log, since join links hold codes."""

    def log_error(self, *_: object) -> None:
        """gevent calls this to quote a malformed request, which may hold a code too. Its sender gets a 400."""


def _is_lost_connection(error: BaseException) -> bool:
    if isinstance(error, ConnectionError | TimeoutError):
        return True
    return isinstance(error, OSError) and error.errno in _OUT_OF_REACH


def listen(config: Config) -> socket.socket:
    """On `::` it takes IPv4 as well, which is what most phones on a home network use."""
    is_ipv6 = ":" in config.host
    family = socket.AF_INET6 if is_ipv6 else socket.AF_INET
    try:
        return socket.create_server((config.host, config.port), family=family, backlog=1024, dualstack_ipv6=is_ipv6)
    except (OSError, ValueError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        is_the_port = isinstance(error, OSError) and error.errno in (errno.EADDRINUSE, errno.EACCES)
        advice = "Try another --port." if is_the_port else "Try another --host."
        raise CannotStart(f"Cannot listen on {config.host} port {config.port}: {cause}. {advice}") from error


def run(app: Flask, listener: socket.socket, stop_signals: Sequence[int], on_ready: Callable[[], None]) -> None:
    """Serve until one of the signals comes."""
    if sys.platform != "win32":
        import resource

        # Each phone holds a socket or two, and the usual soft limit is 1,024 or less.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))
    gc.freeze()  # What start-up loaded is never garbage, and scanning it would pause every table.
    # With 500 tables, the default young collections pause for up to 40 ms and a full one for half a second or more.
    # This keeps the young ones under 5 ms, and the full ones half an hour apart at that load.
    gc.set_threshold(200, 1, 60_000)
    server = WSGIServer(listener, app, handler_class=Handler)
    for number in stop_signals:
        gevent.signal_handler(number, server.close)
    on_ready()
    server.serve_forever(stop_timeout=0)
