"""The `scorekeeper` command as a real process: starting, failing to start, and the commands beside it."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from scorekeeper.server import MAX_IDLE
from tests.support.servers import REPOSITORY, Server, free_port, wait_until
from tests.support.wire import Wire, found


def one_line(result):
    assert result.returncode == 2 and result.stderr.count("\n") == 1, result.stderr
    return result.stderr


def test_it_prints_its_address_a_qr_code_and_its_data_folder_and_no_codes(server):
    code = Wire(server.port).start("Ann,Bob,Cat").code()
    Wire(server.port).join(code)
    assert f"http://127.0.0.1:{server.port}" in server.output and "█" in server.output
    assert str(server.folder / "data") in server.output and code not in server.output
    assert (server.folder / "data" / "secret-key").stat().st_mode & 0o077 == 0


def test_it_stops_cleanly_with_a_stream_open(server):
    next(stream := Wire(server.port).start("Ann,Bob,Cat").stream())
    server.process.terminate()
    assert (server.process.wait(10), list(stream)) == (0, [])


def test_each_failure_to_start_is_one_clear_line(server, tmp_path):
    def serve(*options):
        return one_line(server.run("--host", "127.0.0.1", "--port", str(free_port()), *options))

    assert "Try another --port" in serve("--port", str(server.port))
    assert "PostgreSQL" in serve()
    assert "Cannot use" in serve("--data-dir", str(server.log / "inside-a-file"))
    assert "must look like" in serve("--database-url", "nonsense")
    assert "SCOREKEEPER_SECRET_KEY" in serve("--database-url", f"postgresql://test@127.0.0.1:{free_port()}/none")
    (tmp_path / "scorekeeper.db").write_text("not a database, but long enough to look like one" * 9)
    assert "not a database" in serve("--data-dir", str(tmp_path))
    server.kill()
    with closing(sqlite3.connect(server.folder / "data" / "scorekeeper.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer Scorekeeper" in serve()


def test_a_locked_out_host_gets_back_in_by_the_printed_link(server):
    night = Wire(server.port).start("Ann,Bob,Cat").night
    listing, phone = server.run("nights").stdout, Wire(server.port)
    assert "Ann, Bob and Cat" in listing
    phone.join(found(rf"Host link: http://127.0.0.1:{server.port}/join/(\w+)", listing))
    assert "Delete this night" in phone.get(f"{night}/access")


def test_a_backup_made_while_serving_restores(server, tmp_path):
    host = Wire(server.port).start("Ann,Bob,Cat")
    host.tap("Drink", cause="social")
    assert server.run("backup", str(tmp_path / "copy.db")).returncode == 0
    assert "exists" in one_line(server.run("backup", str(tmp_path / "copy.db")))
    assert "pg_dump" in one_line(server.run("backup", "x", "--database-url", "postgresql://test@127.0.0.1/none"))
    restored = Server(tmp_path / "restored")
    (restored.folder / "data").mkdir()
    shutil.copy(tmp_path / "copy.db", restored.folder / "data" / "scorekeeper.db")
    with restored:
        assert "Social!" in Wire(restored.port).join(host.code()).get(f"{host.night}/history")


def test_a_night_moves_by_the_command_line_and_open_phones_see_it_extended(server, tmp_path):
    host, file = Wire(server.port).start("Zoë,Bob,Cat"), tmp_path / "night.json"
    with Server(tmp_path / "other") as other:
        file.write_text(server.run("export", host.code().lower()).stdout)
        printed = other.run("import", str(file)).stdout
        assert "Host link: http" in printed
        stream = Wire(other.port).join(found(r"Join code: (\w+)", printed)).stream()
        assert next(stream)["seq"] == 1
        host.tap("Drink", cause="social")
        file.write_text(server.run("export", host.code()).stdout)
        assert "later entries" in other.run("import", str(file)).stdout
        assert next(message for message in stream if message["seq"] == 2)["latest"].startswith("Social")
    assert "No night" in one_line(server.run("export", "NOSUCH22"))
    assert "No such file" in one_line(server.run("import", "missing.json"))


def test_the_demo_opens_a_night_in_progress_and_keeps_nothing(tmp_path):
    with Server(tmp_path, command=(sys.executable, "-m", "scorekeeper", "demo")) as demo:
        phone = Wire(demo.port).join(found(r"/join/(\w+)", demo.output))
        table = phone.get(found(r'href="(/n/\w+)" class="primary"', phone.get(phone.night)))
        assert "Round 10" in table and "Rules in force" in table
        demo.process.terminate()
        demo.process.wait(10)
    assert not os.path.exists(found("Data folder: (.*)", demo.output)) and not (tmp_path / "data").exists()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_a_night_with_its_styles_and_migrations(tmp_path, source):
    def run(*command, cwd=tmp_path):
        subprocess.run(command, cwd=cwd, check=True, capture_output=True)

    ignored = shutil.ignore_patterns(".*", "__pycache__", "dist")
    clone = shutil.copytree(REPOSITORY, tmp_path / "clone", ignore=ignored)
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, clone)
        package = next(tmp_path.glob("*.whl"))
    else:
        identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
        for words in (["init"], ["add", "."], [*identity, "commit", "-m", "All"]):
            run("git", *words, cwd=clone)
        package = f"git+{clone.as_uri()}"
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    run(sys.executable, "-m", "pip", "--python", "venv/bin/python", "install", "--no-compile", package)
    shutil.rmtree(clone)
    with Server(tmp_path / "elsewhere", command=[str(tmp_path / "venv/bin/scorekeeper")]) as server:
        host = Wire(server.port).start("Ann,Bob,Cat")
        assert host.tap("Drink", cause="social")["status"] == "saved"
        assets = re.findall(r'"(/static/[^"]+)"', host.get(host.night))
        assert len(assets) == 3 and all(host.request("GET", asset)[0].status == 200 for asset in assets)


def test_connections_are_kept_alive_until_too_many_stand_idle(server):
    def is_kept(wire):
        return not wire.request("GET", "/manifest.json")[0].will_close

    wires = [Wire(server.port) for _ in range(MAX_IDLE + 10)]
    assert [is_kept(wire) for wire in wires] == [True] * MAX_IDLE + [False] * 10
    for wire in wires:
        wire.connection.close()
    wait_until(lambda: is_kept(wires[-1]))
