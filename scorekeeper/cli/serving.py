"""`scorekeeper serve` and `scorekeeper demo`."""

from gevent import monkey

monkey.patch_all()  # Before anything else is imported, so that all of it yields instead of blocking.

import socket
import tempfile
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace

from flask import Flask

from scorekeeper import server
from scorekeeper.app import open_app
from scorekeeper.config import Config
from scorekeeper.service.demo import seed_demo
from scorekeeper.web.access.addresses import ALL_INTERFACES, is_loopback, server_addresses
from scorekeeper.web.services import services_of

from .terminal import interrupt_on_stop_signals, nights_command, print_qr_code, stop_signals


def serve(args: Namespace) -> int:
    interrupt_on_stop_signals()
    config, listener = _listening(Config.load(vars(args)))
    with open_app(config) as app:
        with suppress(OSError):  # With PostgreSQL there may be no data folder, and a full disk must not stop reading.
            config.note_address()
        advice = f"If a host is locked out, this shows a QR code that lets them back in: {nights_command(config)}"
        server.run(app, listener, stop_signals(), lambda: _announce(app, config, "", advice))
    return 0


def demo(args: Namespace) -> int:
    interrupt_on_stop_signals()
    with tempfile.TemporaryDirectory(prefix="scorekeeper-demo-", ignore_cleanup_errors=True) as folder:
        throwaway = {"data_dir": folder, "database_url": "", "cookie_name": "scorekeeper-demo"}
        config, listener = _listening(Config.load(vars(args) | throwaway))
        with open_app(config) as app:  # It closes first, since Windows cannot remove a file that is open.
            path = f"/join/{seed_demo(services_of(app).crews)}"
            advice = "This is a sample crew. Nothing here is kept."
            server.run(app, listener, stop_signals(), lambda: _announce(app, config, path, advice))
    return 0


def _listening(config: Config) -> tuple[Config, socket.socket]:
    listener = server.listen(config)
    return replace(config, port=listener.getsockname()[1]), listener


def _announce(app: Flask, config: Config, path: str, advice: str) -> None:
    first, *others = [address + path for address in server_addresses(config)]
    print_qr_code(first)
    print(f"Scorekeeper is at {first}")
    for other in others:
        print(f"           or at {other}")
    if config.host in ALL_INTERFACES:
        print("It listens on all interfaces, so anyone on this network can reach it. Nights need their codes.")
    elif is_loopback(config.host) and not config.public_url:
        print("It listens on this computer only. Leave out --host to let phones in.")
    if config.start_password:
        print("Starting or importing a night takes the start password.")
    print(f"Data folder: {config.folder}" if services_of(app).database.file else "Data: PostgreSQL")
    print(advice)
    print("Stop with Ctrl+C.")
