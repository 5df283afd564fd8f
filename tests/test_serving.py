"""The `scorekeeper` command as a real process: starting, failing to start, and stopping."""

import os
import signal
import sqlite3
import sys
from contextlib import closing, suppress

import pytest

from tests.support.servers import Server, free_port, gunicorn, one_line, wait_until
from tests.support.wire import Wire, found


def test_it_prints_its_address_a_qr_code_and_its_data_folder_and_no_codes(server):
    code = Wire(server.port).start("Ann,Bob,Cat").code()
    Wire(server.port).join(code)
    assert f"http://127.0.0.1:{server.port}" in server.output and "█" in server.output
    assert str(server.folder / "data") in server.output and code not in server.output
    assert (server.folder / "data" / "secret-key").stat().st_mode & 0o077 == 0


def entries_in_the_file_alone(folder):
    """None if it is being written just now."""
    without_its_log = f"{(folder / 'data/scorekeeper.db').as_uri()}?immutable=1"
    with closing(sqlite3.connect(without_its_log, uri=True)) as database, suppress(sqlite3.DatabaseError):
        return database.execute("SELECT count(*) FROM entry").fetchone()[0]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
def test_it_stops_cleanly_with_a_stream_open_and_leaves_the_night_in_one_file(server, stop):
    host = Wire(server.port).start("Ann,Bob,Cat")
    host.tap("Drink", cause="social")
    next(stream := host.stream())
    server.process.send_signal(stop)
    assert (server.process.wait(30), list(stream)) == (0, [])
    assert entries_in_the_file_alone(server.folder) == 2
    assert not list(server.folder.glob("data/*-wal"))


def test_gunicorn_keeps_the_file_whole_while_it_serves_and_when_it_stops(tmp_path):
    with gunicorn(Server(tmp_path).environment, workers=1) as port:
        host = Wire(port).start("Ann,Bob,Cat")
        wait_until(lambda: entries_in_the_file_alone(tmp_path) == 1, 20)  # In case the worker is killed.
        host.tap("Drink", cause="social")
        host.connection.close()
    assert entries_in_the_file_alone(tmp_path) == 2


def test_each_failure_to_start_is_one_clear_line(server, tmp_path):
    def serve(*options):
        return one_line(server.run("serve", "--host", "127.0.0.1", "--port", str(free_port()), *options))

    assert "Try another --port" in serve("--port", str(server.port))
    assert "PostgreSQL" in serve()
    assert "Cannot use" in serve("--data-dir", str(server.log / "inside-a-file"))
    assert "must look like" in serve("--database-url", "nonsense")
    assert "SCOREKEEPER_SECRET_KEY" in serve("--database-url", f"postgresql://test@127.0.0.1:{free_port()}/none")
    (tmp_path / "scorekeeper.db").write_text("not a database, but long enough to look like one" * 99)
    assert "is damaged" in serve("--data-dir", str(tmp_path))
    server.kill()
    with closing(sqlite3.connect(server.folder / "data" / "scorekeeper.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer Scorekeeper" in serve()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGHUP], ids=lambda stop: stop.name)
def test_the_demo_opens_a_night_in_progress_and_keeps_nothing(tmp_path, stop):
    # Windows cannot remove an open file, so this notes any that is open when the folder goes.
    watch_removal = """
import sys, psutil
from scorekeeper.cli import main

def report(event, _):
    if event == "shutil.rmtree":
        print("Open at removal:", [file.path for file in psutil.Process().open_files() if "-demo-" in file.path])

sys.addaudithook(report)
sys.exit(main())
"""
    with Server(tmp_path, command=(sys.executable, "-c", watch_removal, "demo")) as demo:
        phone = Wire(demo.port).join(found(r"/join/(\w+)", demo.output))
        table = phone.get(found(r'href="(/n/\w+)" class="primary"', phone.get(phone.night)))
        assert "Round 10" in table and "rules in force" in table
        demo.process.send_signal(stop)
        assert demo.process.wait(30) == 0
    assert "Open at removal: []" in demo.output
    assert not os.path.exists(found("Data folder: (.*)", demo.output)) and not (tmp_path / "data").exists()
