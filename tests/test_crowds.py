"""One table, phone or program that is slow holds up no other."""

import json
import socket
import sqlite3
import sys
import time
from contextlib import closing
from http.client import HTTPResponse

import psutil

from scorekeeper.service import load
from scorekeeper.service.hub import Listener
from scorekeeper.web.services import services_of
from tests.support.phone import Phone
from tests.support.servers import SERVE, Server, wait_until
from tests.support.wire import FORM, HTMX, Wire

THIRTY = ",".join(f"Player{number}" for number in range(30))


def serving_with(change):
    """The real command, with one constant changed."""
    script = (
        f"import scorekeeper.cli.serving; {change}; import runpy; runpy.run_module('scorekeeper', None, '__main__')"
    )
    return (sys.executable, "-c", script, SERVE[-1])


def open_stream(phone, version="HTTP/1.1"):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.settimeout(30)
    connection.connect(("127.0.0.1", phone.port))
    connection.sendall(
        f"GET {phone.night}/stream/table {version}\r\nHost: t\r\nCookie: {phone.cookie}\r\n\r\n".encode()
    )
    with connection:
        response = HTTPResponse(connection)
        response.begin()
    return response


def test_a_phone_that_stops_reading_holds_up_no_other_and_then_gets_the_latest(server):
    host = Wire(server.port).start(THIRTY)
    stalled, reading = open_stream(host), host.stream()
    next(reading)
    for number in range(2, 302):
        host.tap("Drink", cause="social")
        assert next(reading)["seq"] == number
    received = []
    with stalled:
        while received[-1:] != [301]:
            if (line := stalled.readline()).startswith(b"data: {"):
                received.append(json.loads(line[6:])["seq"])
    assert received == sorted(received) and len(received) < 301  # No backlog was kept for it.


def test_a_quiet_stream_gets_heartbeats_and_one_that_has_gone_is_closed(tmp_path):
    quick = "scorekeeper.machine.Machine.heartbeat_seconds = 0.1"
    with Server(tmp_path, command=serving_with(quick)) as server:
        host, process = Wire(server.port).start("Ann,Bob,Cat"), psutil.Process(server.process.pid)
        at_start = len(process.net_connections())
        for version in ("HTTP/1.1", "HTTP/1.0"):  # A proxy may speak the older one, which has no chunks.
            with open_stream(host, version) as stream:
                events = [line for line in (stream.readline() for _ in range(9)) if line.startswith(b"event")]
            assert events == [b"event: state\n", b"event: heartbeat\n", b"event: heartbeat\n"]
        wait_until(lambda: len(process.net_connections()) == at_start)
    assert "Traceback" not in server.output


def test_pages_are_read_while_a_tap_waits_for_another_programs_lock(tmp_path):
    patient = "scorekeeper.store.sqlite_file.SERVER_WAIT_SECONDS = 600"
    with Server(tmp_path, command=serving_with(patient)) as server:
        host = Wire(server.port).start("Ann,Bob,Cat")
        guest = Wire(server.port).join(host.code())
        with closing(sqlite3.connect(tmp_path / "data/scorekeeper.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            tap = host.form(do="Drink", cause="social")
            host.connection.request("POST", host.night, tap.encode(), {"Cookie": host.cookie, **FORM, **HTMX})
            for screen in ("", "/standings", "/history"):
                assert 'data-seq="1"' in guest.get(guest.night + screen)
        assert json.load(host.connection.getresponse())["status"] == "saved"


def test_a_server_that_has_fallen_behind_turns_new_tables_away_until_it_catches_up(app, host, monkeypatch):
    nights, sleep = services_of(app).nights, time.sleep
    monkeypatch.setattr(load, "_SAMPLE_SECONDS", 0)
    monkeypatch.setattr(load, "time", type("Late", (), {"monotonic": time.monotonic, "sleep": lambda _: sleep(0.03)}))
    listeners = [Listener(f"night{number}", lambda: None) for number in range(load.FEW_TABLES)]
    for listener in listeners:
        nights.hub.add(listener)
    nights.load.watch()
    wait_until(lambda: nights.load.is_full)
    refused = Phone(app).post("/", players="Eve, Fay, Gus", rules="87c")
    assert (refused.status_code, "no room for another" in refused.text, "Eve, Fay" in refused.text) == (503, True, True)
    assert Phone(app).join(host.link()).tap("Drink", cause="social")["status"] == "saved"
    nights.hub.remove(listeners[0])
    wait_until(lambda: not nights.load.is_full)
    Phone(app).start()
