"""The built-in server's connections: kept alive, abandoned, or not HTTP at all."""

import socket
import ssl
import struct
import sys
from contextlib import closing
from http.client import HTTPResponse

import pytest

from scorekeeper.server.handler import MAX_IDLE
from tests.support.servers import Server, wait_until
from tests.support.wire import Wire

# The real handler, in front of an app that misbehaves on request, and with little patience for a silent phone.
SMALL_SERVER = """
from gevent import monkey
monkey.patch_all()
import itertools, signal, sys
from scorekeeper import server
from scorekeeper.config import Config

def app(environ, start_response):
    if environ["PATH_INFO"] == "/fault":
        raise LookupError("the app is at fault")
    start_response("200 OK", [])
    if environ["PATH_INFO"] == "/endless":
        return endless()
    return [environ["REMOTE_ADDR"].encode()]

def endless():
    try:
        yield from itertools.repeat(b"." * 65536)
    finally:
        print("Gave up", flush=True)

server.handler.IDLE_SECONDS = 0.5
listener = server.listen(Config(host=sys.argv[1], port=int(sys.argv[-1])))
server.run(app, listener, [signal.SIGTERM], lambda: print("Stop with", flush=True))
"""


def small_server(folder, host="127.0.0.1"):
    return Server(folder, command=(sys.executable, "-c", SMALL_SERVER, host))


def send(server, request):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    connection.sendall(request)
    return connection


def reply_to(server, request):
    with send(server, request) as connection, closing(HTTPResponse(connection)) as response:
        response.begin()
        return response.status, response.read()


def test_a_phone_that_vanishes_leaves_nothing_in_the_log(tmp_path):
    with small_server(tmp_path) as server:
        with send(server, b"GET / HTTP/1.1\r\nHost: table") as reset:
            reset.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        assert reply_to(server, b"GET / HTTP/1.1\r\nHost: table")[0] == 400  # It falls silent in its headers.
        with send(server, b"GET /endless HTTP/1.1\r\n\r\n"):  # It stops reading.
            wait_until(lambda: "Gave up" in server.output)
        assert reply_to(server, b"GET / HTTP/1.1\r\n\r\n")[0] == 200
    assert server.output == "Stop with\nGave up\n"


def test_https_and_malformed_requests_are_turned_away_without_a_word(server):
    at_start = server.output
    with pytest.raises((ssl.SSLEOFError, ConnectionResetError)), send(server, b"") as connection:
        ssl.create_default_context().wrap_socket(connection, server_hostname="table.test")
    assert reply_to(server, b"GET /join/ABCD 2345 HTTP/1.1\r\n\r\n")[0] == 400
    assert reply_to(server, b"GET /health HTTP/1.1\r\n\r\n")[0] == 200
    assert server.output == at_start


def test_a_fault_outside_flask_is_logged_and_answered_with_a_500(tmp_path):
    with small_server(tmp_path) as server:
        assert reply_to(server, b"GET /fault HTTP/1.1\r\n\r\n")[0] == 500
    assert server.output.count("Traceback") == 1 and "the app is at fault" in server.output


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6.")
def test_an_ipv6_socket_takes_phones_on_ipv4_under_their_own_address(tmp_path):
    with small_server(tmp_path, "::ffff:127.0.0.1") as server:  # As `::` does, but on loopback alone.
        assert reply_to(server, b"GET / HTTP/1.1\r\n\r\n") == (200, b"127.0.0.1")


def test_connections_are_kept_alive_until_too_many_stand_idle(server):
    def is_kept(wire):
        return not wire.request("GET", "/manifest.json")[0].will_close

    wires = [Wire(server.port) for _ in range(MAX_IDLE + 10)]
    assert [is_kept(wire) for wire in wires] == [True] * MAX_IDLE + [False] * 10
    for wire in wires:
        wire.connection.close()
    wait_until(lambda: is_kept(wires[-1]))
