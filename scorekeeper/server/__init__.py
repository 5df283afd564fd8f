"""The built-in server. gevent must have patched the standard library before this is imported."""

import errno
import gc
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

import gevent
from flask import Flask
from gevent.pywsgi import WSGIServer

from scorekeeper.config import CannotStart, Config
from scorekeeper.machine import Machine

from .handler import Handler
from .lines import Lines

OPEN_FILES = 65_536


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
    gc.set_threshold(700, 10, 300)  # Python's own, but with full collections minutes apart in a crowd.
    server = WSGIServer(listener, app, handler_class=Handler)
    server.lines = Lines(Machine.heartbeat_seconds)
    for number in stop_signals:
        gevent.signal_handler(number, server.close)
    on_ready()
    server.serve_forever(stop_timeout=0)
