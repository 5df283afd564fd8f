"""The built-in server. gevent must have patched the standard library before this is imported."""

import gc
import signal
import socket
import sys
from contextlib import suppress
from typing import Any

import gevent
from flask import Flask
from gevent.pywsgi import WSGIHandler, WSGIServer

from scorekeeper.config import CannotStart, Config

OPEN_FILES = 65_536
IDLE_SECONDS = 900
MAX_IDLE = 500  # Each costs 24 KB, and a browser keeps one beside its stream. Past this, replies close theirs.


class Handler(WSGIHandler):  # type: ignore[misc]
    """One connection. Thousands stay open at once, so each must be small."""

    idle = 0  # How many are waiting for a request.

    def __init__(self, connection: socket.socket, address: Any, server: WSGIServer) -> None:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or each keep-alive reply stalls 40 ms.
        connection.settimeout(IDLE_SECONDS)  # A phone that walks away never closes its sockets.
        super().__init__(connection, address, server, connection.makefile("rb", 1024))

    def read_requestline(self) -> Any:
        Handler.idle += 1
        try:
            return super().read_requestline()
        finally:
            Handler.idle -= 1

    def start_response(self, status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
        closing = [("Connection", "close")] * (Handler.idle >= MAX_IDLE)
        return super().start_response(status, headers + closing, exc_info)

    def log_request(self) -> None:
        """There is no access log, since join links hold codes."""


def listen(config: Config) -> socket.socket:
    family = socket.AF_INET6 if ":" in config.host else socket.AF_INET
    try:
        return socket.create_server((config.host, config.port), family=family, backlog=1024)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise CannotStart(f"Cannot listen on {config.host} port {config.port}: {cause}. Try another --port.") from error


def run(app: Flask, listener: socket.socket) -> None:
    """Serve until interrupted."""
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
    for number in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(number, server.close)
    server.serve_forever(stop_timeout=0)
