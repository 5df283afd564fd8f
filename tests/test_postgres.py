"""Several processes on one real PostgreSQL."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from copy import copy

import psycopg
import pytest

from scorekeeper.app import open_nights
from scorekeeper.cli import main
from scorekeeper.config import Config
from scorekeeper.service import moves
from scorekeeper.service.crews import Crews
from scorekeeper.service.demo import seed_demo
from scorekeeper.service.files import export_crew
from scorekeeper.service.transfer import import_file
from scorekeeper.store import access, directory
from scorekeeper.store.moves import concerning
from tests.support.forking import ForkedServer
from tests.support.servers import SECRET, Server, find_postgres, gunicorn, wait_until
from tests.support.wire import FORM, Wire, found


@contextmanager
def two_servers(url, folder):
    """Started at the same moment on an empty database, so both try to migrate it."""
    with ExitStack() as stack:
        servers = [ForkedServer(folder / name, "--database-url", url).launch() for name in "ab"]
        for server in servers:
            stack.callback(server.kill)
        yield [server.ready() for server in servers]
    assert not any("Traceback" in server.output for server in servers)


@pytest.fixture
def pair(new_postgres, tmp_path):
    with two_servers(url := new_postgres(), tmp_path) as servers:
        yield url, *servers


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
    host.post(f"{host.night}/sign-out")
    assert all(message["seq"] == 2 for message in stream)  # It ends.
    host.post(f"{host.night}/delete")
    host.connect(other.port)
    assert host.request("GET", host.night)[0].status == 404


def test_what_is_sent_to_two_processes_at_once_is_done_once(pair):
    def at_once(send):
        with ThreadPoolExecutor() as pool:
            return list(pool.map(send, (host, twin)))

    def play_again(wire):
        form = wire.form(same=host.night[3:])
        while (status := wire.request("POST", f"{crew}/again", form, **FORM)[0].status) == 307:
            pass
        return status

    def count(rows):
        with psycopg.connect(url) as connection:
            return connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

    url, one, other = pair
    host = Wire(one.port).start("Ann,Bob,Cat")
    crew = found(r'href="(/c/\w+)', host.get(f"{host.night}/more"))
    (twin := copy(host)).connect(other.port)
    host.tap("End")
    at_once(lambda wire: wire.get(crew))
    assert sorted(at_once(play_again)) in ([200, 303], [303, 303]) and count("night") == 2
    at_once(lambda wire: wire.post(f"{crew}/seasons", do="start"))
    at_once(lambda wire: wire.post(f"{crew}/invitation", do="make"))
    at_once(lambda wire: wire.post(f"{host.night}/replace-code", role="player"))
    assert (count("season"), count("code")) == (1, 8)
    file = Wire(one.port).start("Xi,Yan,Zed")
    file = file.get(f"{file.night}/night.json").encode()
    at_once(lambda wire: wire.upload(file))
    assert count("night") == 4


def test_a_crew_is_stored_moved_and_imported_as_on_sqlite(new_postgres, tmp_path):
    with open_nights(Config(data_dir=str(tmp_path), database_url=new_postgres())) as nights:
        crews = Crews(nights, keeps_summaries=True)
        crew = crews.load(access.look_up(nights.database, seed_demo(crews)).scope)
        skills, file = crews.skills(crew), export_crew(crews, crew)
        assert Crews(nights).skills(Crews(nights).load(crew.id)) == skills
        assert export_crew(crews, crews.load(import_file(crews, file, None, []).crew)) == file
        [move] = concerning(nights.database, [crew.id])
        moves.move(crews, *directory.nights_in(nights.database, [move.night_id]), move.from_crew)
        nights.delete(move.night_id, move.from_crew)
        assert len(crews.load(crew.id).nights) == len(crew.nights) - 1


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


def test_servers_carry_on_from_a_dump_restored_under_them(pair, tmp_path):
    url, one, other = pair
    tools, dump = find_postgres(), tmp_path / "nights.dump"
    host = Wire(one.port).start("Ann,Bob,Cat")
    guest = Wire(other.port).join(host.code())
    host.tap("Drink", cause="social")
    subprocess.run([tools / "pg_dump", "--format=custom", "--file", dump, url], check=True)
    for _ in range(3):
        host.tap("Drink", cause="social")
    assert next(guest.stream())["seq"] == 5  # Both servers now hold more than the dump does.
    subprocess.run([tools / "pg_restore", "--clean", "--single-transaction", "--dbname", url, dump], check=True)
    for server, seq in ((one, 3), (other, 4), (one, 5)):
        host.connect(server.port)
        assert host.tap("Drink", cause="social")["stored"] == seq
    for phone in (host, guest):
        entries = json.loads(phone.get(f"{host.night}/night.json"))["entries"]
        assert [entry["seq"] for entry in entries] == [1, 2, 3, 4, 5]
    assert next(host.stream())["html"] == next(guest.stream())["html"]
    assert "Ann" in host.get("/") and "Ann, Bob and Cat" in one.run("nights", "--database-url", url).stdout
    host.post(f"{host.night}/delete")


def test_a_server_with_another_key_is_refused_and_commands_need_none(pair):
    url, one, _ = pair
    Wire(one.port).start("Ann,Bob,Cat")
    one.environment["SCOREKEEPER_SECRET_KEY"] = SECRET[::-1]
    assert "not the key" in one.run("serve", "--database-url", url, "--host", "127.0.0.1", "--port", "0").stderr
    del one.environment["SCOREKEEPER_SECRET_KEY"]
    assert "Ann, Bob and Cat" in one.run("nights", "--database-url", url).stdout


def test_gunicorn_serves_it_with_several_workers(new_postgres, tmp_path):
    url = new_postgres()
    environment = Server(tmp_path, "--database-url", url).environment | {"SCOREKEEPER_DATABASE_URL": url}
    with gunicorn(environment, workers=2) as port:
        host = Wire(port).start("Ann,Bob,Cat")
        streams = [host.stream() for _ in range(6)]
        assert [next(stream)["seq"] for stream in streams] == [1] * 6
        host.tap("Drink", cause="social")
        assert all(next(message for message in stream if message["seq"] == 2) for stream in streams)


def test_changes_cross_over_with_a_password_and_options_in_the_url_and_no_log_shows_it(new_postgres, tmp_path):
    url = new_postgres()
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute("CREATE ROLE dealer LOGIN PASSWORD 'seven of @ clubs'; CREATE SCHEMA cards AUTHORIZATION dealer")
    url = url.replace("test@", "dealer:seven%20of%20%40%20clubs@") + "?options=-c%20search_path%3Dcards"
    with two_servers(url, tmp_path) as (one, other):
        host = Wire(one.port).start("Ann,Bob,Cat")
        next(stream := Wire(other.port).join(host.code()).stream())
        host.tap("Drink", cause="social")
        assert "Not hearing" not in one.output + other.output
        assert next(message for message in stream if message["seq"] == 2)
    assert "clubs" not in one.output + other.output


@pytest.mark.parametrize("password", ["wrong clubs", "seven@clubs", "seven@of/clubs", "seven@of:clubs"])
def test_no_refusal_quotes_a_password(new_postgres, password, capsys):
    url = new_postgres().replace("test@", f"nobody:{password}@")
    assert main(["nights", "--database-url", url]) == 2
    with pytest.raises(SystemExit):
        main(["demo", "--database-url", *url.split()])
    assert "clubs" not in capsys.readouterr().err + repr(Config(database_url=url))


def test_a_sql_ascii_database_keeps_any_name(new_postgres, tmp_path):
    url = new_postgres("SQL_ASCII")
    with ForkedServer(tmp_path, "--database-url", url) as server:
        Wire(server.port).start("Zoë,美咲,Cat")
    assert "Zoë, 美咲 and Cat" in server.run("nights", "--database-url", url).stdout


def test_a_database_in_a_narrow_encoding_says_why_it_cannot_keep_a_name(new_postgres, tmp_path):
    with ForkedServer(tmp_path, "--database-url", new_postgres("LATIN1")) as server:
        host = Wire(server.port).start("Zoë,Bob,Cat")
        response, page = host.request("POST", "/", host.form(players="美咲,Dan,Eve", rules="87c"), **FORM)
    assert response.status == 422 and b"not in UTF-8" in page
