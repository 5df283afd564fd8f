"""`nights`, `backup`, `export` and `import`: beside a server, on a folder that cannot be written, and cut short."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from scorekeeper.app import back_up_database, read_nights
from scorekeeper.cli import main
from scorekeeper.config import Config
from scorekeeper.store import directory
from scorekeeper.web.services import services_of
from tests.support.forking import ForkedServer
from tests.support.servers import REPOSITORY, SCOREKEEPER, one_line
from tests.support.wire import Wire, found

RELEASED = REPOSITORY / "tests/fixtures/format-1/scorekeeper.db"


def test_a_backup_made_while_serving_restores(server, tmp_path):
    host = Wire(server.port).start("Ann,Bob,Cat")
    host.tap("Drink", cause="social")
    assert server.run("backup", str(tmp_path / "copy.db")).returncode == 0
    assert "exists" in one_line(server.run("backup", str(tmp_path / "copy.db")))
    assert "no folder" in one_line(server.run("backup", str(tmp_path / "missing/copy.db")))
    assert "pg_dump" in one_line(server.run("backup", "x", "--database-url", "postgresql://test@127.0.0.1/none"))
    restored = ForkedServer(tmp_path / "restored")
    (restored.folder / "data").mkdir()
    shutil.copy(tmp_path / "copy.db", restored.folder / "data" / "scorekeeper.db")
    with restored:
        assert "Social!" in Wire(restored.port).join(host.code()).get(f"{host.night}/history")


def test_a_night_moves_by_the_command_line_and_open_phones_see_it_extended(server, tmp_path):
    host, file = Wire(server.port).start("Zoë,Bob,Cat"), tmp_path / "night.json"
    with ForkedServer(tmp_path / "other") as other:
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


def test_a_crew_moves_by_the_command_line_and_its_later_nights_find_it(host, app, tmp_path, capsysbinary):
    def run(*words, on=tmp_path / "there"):
        assert main([*map(str, words), "--data-dir", str(on)]) == 0
        return capsysbinary.readouterr().out

    here, file = services_of(app).config.folder, tmp_path / "file.json"
    host.post(f"{host.play('Ann Bob Cat Dan').crew}/manage", do="rename", name="Friday Club")
    file.write_bytes(run("export", host.crew_link("Host link"), on=here))
    link = found(r"Host link: (\S+)", run("import", file).decode())
    assert run("export", link) == file.read_bytes()
    file.write_bytes(host.play_again().export())
    assert b"Crew: Friday Club" in run("import", file)
    file.write_bytes(host.start().export())  # Other people, with the same names.
    assert b"Friday Club" not in run("import", file)
    file.write_bytes(host.start().export())
    assert b"Crew: Friday Club" in run("import", file, "--into", link)


def without_leave_to_write(*words):
    command = [*SCOREKEEPER, *map(str, words)]
    if os.geteuid() == 0:  # Root ignores permissions until it gives up this capability.
        command = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override", *command]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def count_entries(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("SELECT count(*) FROM entry").fetchone()[0]


@pytest.mark.parametrize("left_by", ["the first release", "a killed server"])
def test_a_read_only_folder_can_be_listed_exported_and_backed_up(tmp_path, left_by):
    (folder := tmp_path / "data").mkdir()
    if left_by == "the first release":
        shutil.copy(RELEASED, folder)
        entries = len(json.loads(RELEASED.with_name("night.json").read_bytes())["entries"])
    else:
        with ForkedServer(tmp_path) as server:
            entries = Wire(server.port).start("Ann,Bob,Cat").tap("Drink", cause="social")["stored"]
    for path in [*folder.iterdir(), folder]:
        path.chmod(0o500)
    before = contents(folder)
    code = found(r"Join code: (\w+)", without_leave_to_write("nights", "--data-dir", folder).stdout)
    exported = without_leave_to_write("export", code, "--data-dir", folder).stdout
    assert len(json.loads(exported)["entries"]) == entries
    assert without_leave_to_write("backup", tmp_path / "copy.db", "--data-dir", folder).returncode == 0
    assert count_entries(tmp_path / "copy.db") == entries
    assert "read-only" in one_line(without_leave_to_write("import", RELEASED, "--data-dir", folder))
    assert contents(folder) == before


def test_a_server_does_not_start_on_a_file_that_could_take_no_tap(tmp_path):
    os.chmod(shutil.copy(RELEASED, tmp_path), 0o400)
    refused = without_leave_to_write("--host", "127.0.0.1", "--port", "0", "--data-dir", tmp_path)
    assert "read-only" in one_line(refused)


def test_a_listing_stops_quietly_when_its_reader_does(tmp_path):
    shutil.copy(RELEASED, tmp_path)
    command = [*SCOREKEEPER, "nights", "--data-dir", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as listing:
        listing.stdout.close()
        assert listing.stderr.read() == b""


def test_reading_neither_upgrades_a_database_nor_makes_one(tmp_path):
    file = shutil.copy(RELEASED, tmp_path)
    with read_nights(Config(data_dir=str(tmp_path))) as nights:
        assert len(directory.all_nights(nights.database)) == 1
    back_up_database(Config(data_dir=str(tmp_path)), tmp_path / "copy.db")
    for each in (file, tmp_path / "copy.db"):
        with closing(sqlite3.connect(each)) as database:
            assert database.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]
    with read_nights(Config(data_dir=str(tmp_path / "mistyped"))) as nights:
        assert directory.all_nights(nights.database) == []
    assert not (tmp_path / "mistyped").exists()


def test_a_backup_that_is_killed_halfway_leaves_nothing_under_its_name(tmp_path):
    # The system kills a process when a file that it writes passes this size.
    killed_halfway = f"""
import resource, signal
from scorekeeper.cli import data, main
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, [{RELEASED.stat().st_size // 2}] * 2)
main()
"""
    shutil.copy(RELEASED, tmp_path)
    words = ["backup", tmp_path / "copy.db", "--data-dir", tmp_path]
    assert subprocess.run([sys.executable, "-c", killed_halfway, *words]).returncode == -signal.SIGXFSZ
    assert not (tmp_path / "copy.db").exists() and list(tmp_path.glob("copy.db.*.partial"))
    back_up_database(Config(data_dir=str(tmp_path)), tmp_path / "copy.db")
    assert count_entries(tmp_path / "copy.db") == count_entries(tmp_path / "scorekeeper.db")
