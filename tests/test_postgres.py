"""Several processes on one real PostgreSQL."""

import subprocess
import sys
from contextlib import ExitStack

import psycopg
import pytest

from tests.support.servers import REPOSITORY, SECRET, Server, free_port, is_listening, wait_until
from tests.support.wire import Wire


@pytest.fixture
def pair(new_postgres, tmp_path):
    """Started at the same moment on an empty database, so both try to migrate it."""
    url = new_postgres()
    with ExitStack() as stack:
        servers = [Server(tmp_path / name, "--database-url", url).launch() for name in "ab"]
        for server in servers:
            stack.callback(server.kill)
        yield url, *(server.ready() for server in servers)
    assert not any("Traceback" in server.output for server in servers)


def test_any_process_serves_any_phone_and_changes_and_removals_cross_over(pair):
    _, one, other = pair
    host = Wire(one.port).start("Ann,Bob,Cat")
    stream = Wire(other.port).join(host.code()).stream()
    next(stream)
    first = host.tap("Drink", cause="social", tap="same")
    assert next(message for message in stream if message["seq"] == 2)["latest"].startswith("Social")
    host.connect(other.port)
    assert host.tap("Drink", cause="social", tap="same")["seq"] == first["seq"]
    host.connect(one.port)
    host.post(f"{host.night}/replace-codes")
    assert all(message["seq"] == 2 for message in stream)  # It ends.
    host.post(f"{host.night}/delete")
    host.connect(other.port)
    assert host.request("GET", host.night)[0].status == 404


def test_streams_catch_up_after_the_database_drops_every_connection(pair):
    url, one, other = pair
    host = Wire(one.port).start("Ann,Bob,Cat")
    stream = Wire(other.port).join(host.code()).stream()
    next(stream)
    with psycopg.connect(url, autocommit=True) as admin:
        ours = "datname = current_database() AND pid <> pg_backend_pid()"
        admin.execute(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {ours}")
    wait_until(lambda: host.tap("Drink", cause="social", tap="again")["status"] == "saved", 10)
    assert next(message for message in stream if message["seq"] > 1)["seq"] == 2


def test_a_server_with_another_key_is_refused_and_commands_need_none(pair):
    url, one, _ = pair
    Wire(one.port).start("Ann,Bob,Cat")
    one.environment["SCOREKEEPER_SECRET_KEY"] = SECRET[::-1]
    assert "not the key" in one.run("--database-url", url, "--host", "127.0.0.1", "--port", "0").stderr
    del one.environment["SCOREKEEPER_SECRET_KEY"]
    assert "Ann, Bob and Cat" in one.run("nights", "--database-url", url).stdout


def test_gunicorn_serves_it_with_several_workers(new_postgres, tmp_path):
    port, url = free_port(), new_postgres()
    environment = Server(tmp_path, "--database-url", url).environment | {"SCOREKEEPER_DATABASE_URL": url}
    command = [sys.executable, "-m", "gunicorn", "-k", "gevent", "-w", "2", "-b", f"127.0.0.1:{port}", "wsgi:app"]
    with subprocess.Popen([*command, "--graceful-timeout", "1"], cwd=REPOSITORY, env=environment) as gunicorn:
        try:
            wait_until(lambda: is_listening(port))
            host = Wire(port).start("Ann,Bob,Cat")
            streams = [host.stream() for _ in range(6)]
            assert [next(stream)["seq"] for stream in streams] == [1] * 6
            host.tap("Drink", cause="social")
            assert all(next(message for message in stream if message["seq"] == 2) for stream in streams)
        finally:
            gunicorn.terminate()
