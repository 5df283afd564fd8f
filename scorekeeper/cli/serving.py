"""`scorekeeper serve` and `scorekeeper demo`."""

from gevent import monkey

monkey.patch_all()  # Before anything else is imported, so that all of it yields instead of blocking.

import socket
import tempfile
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace

import qrcode
from flask import Flask

from scorekeeper import server
from scorekeeper.app import create_app
from scorekeeper.config import Config
from scorekeeper.service.demo import seed_demo
from scorekeeper.web.access.addresses import is_loopback, server_addresses
from scorekeeper.web.services import services_of


def serve(args: Namespace) -> int:
    config, listener = _listening(Config.load(vars(args)))
    app = create_app(config)
    with suppress(OSError):  # With PostgreSQL there may be no data folder, and a full disk must not stop reading.
        config.note_address()
    return _run(app, config, listener)


def demo(args: Namespace) -> int:
    with tempfile.TemporaryDirectory(prefix="scorekeeper-demo-", ignore_cleanup_errors=True) as folder:
        throwaway = {"data_dir": folder, "database_url": "", "cookie_name": "scorekeeper-demo"}
        config, listener = _listening(Config.load(vars(args) | throwaway))
        app = create_app(config)
        host_code = seed_demo(services_of(app).crews)
        print("This is a sample crew. Nothing here is kept.")
        return _run(app, config, listener, f"/join/{host_code}")


def _listening(config: Config) -> tuple[Config, socket.socket]:
    listener = server.listen(config)
    return replace(config, port=listener.getsockname()[1]), listener


def _run(app: Flask, config: Config, listener: socket.socket, path: str = "") -> int:
    first, *others = [address + path for address in server_addresses(config)]
    code = qrcode.QRCode(border=2)
    code.add_data(first)
    code.print_ascii(invert=True)
    print(f"Scorekeeper is at {first}")
    for other in others:
        print(f"           or at {other}")
    if config.host in ("0.0.0.0", "::"):
        print("It listens on all interfaces, so anyone on this network can reach it. Nights need their codes.")
    elif is_loopback(config.host) and not config.public_url:
        print("It listens on this computer only. Leave out --host to let phones in.")
    print(f"Data folder: {config.folder}" if services_of(app).database.file else "Data: PostgreSQL")
    print("Stop with Ctrl+C.")
    server.run(app, listener)
    return 0
