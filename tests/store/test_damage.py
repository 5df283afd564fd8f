"""A SQLite file that is not as it was written."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.app import back_up_database, read_nights
from scorekeeper.config import CannotStart, Config
from scorekeeper.service.files import export_night
from scorekeeper.store import directory
from scorekeeper.web.services import services_of
from tests.support.phone import Phone

PAGE = 4096


def zero(file, start, length):
    with file.open("r+b") as opened:
        opened.seek(start)
        opened.write(bytes(length))


def zero_table(file, table):
    with closing(sqlite3.connect(file)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
    zero(file, (page - 1) * PAGE, PAGE)


def drop_every_table(file):
    file.unlink()
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA journal_mode=WAL")


DAMAGE = {
    "emptied": lambda file: os.truncate(file, 0),
    "cut to one byte": lambda file: os.truncate(file, 1),
    "cut to one page": lambda file: os.truncate(file, PAGE),
    "cut in half": lambda file: os.truncate(file, file.stat().st_size // 2),
    "one byte short": lambda file: os.truncate(file, file.stat().st_size - 1),
    "zeroed": lambda file: zero(file, 0, file.stat().st_size),
    "its entries zeroed": lambda file: zero_table(file, "entry"),
    "copied without the log that held its tables": drop_every_table,
    "only its log left": lambda file: file.rename(f"{file}-wal"),
}


@pytest.fixture
def file(app, host):
    """A stopped server's database, with a night in it."""
    services_of(app).database.close()
    return services_of(app).database.file


@pytest.mark.parametrize("damage", DAMAGE)
def test_it_is_refused_at_start_untouched_and_the_advice_works(file, make_app, tmp_path, damage):
    config = Config(data_dir=str(file.parent))
    back_up_database(config, tmp_path / "backup.db")
    DAMAGE[damage](file)
    remains = {each: each.read_bytes() for each in file.parent.glob("scorekeeper.db*")}
    with pytest.raises(CannotStart, match=r"^\S+scorekeeper.db is damaged \(.+\)\. Move it .* copy a backup .*$"):
        make_app(data_dir=config.data_dir)
    with pytest.raises(CannotStart, match="is damaged"):
        back_up_database(config, tmp_path / "worthless.db")
    assert {each: each.read_bytes() for each in remains} == remains
    for each in file.parent.glob("scorekeeper.db*"):
        each.unlink()
    shutil.copy(tmp_path / "backup.db", file)
    assert len(directory.all_nights(services_of(make_app(data_dir=config.data_dir)).database)) == 1


@pytest.mark.parametrize("damage", ["emptied", "cut in half", "zeroed", "its entries zeroed"])
def test_damage_met_while_serving_is_called_damage(file, host, damage):
    DAMAGE[damage](file)
    response = host.get(f"{host.night}/history")
    assert response.status_code == 503 and "database is damaged" in response.text
    assert host.tap("Drink", cause="social")["say"].startswith("Not saved: the server’s database is damaged.")


@pytest.mark.parametrize("damage", ["emptied", "zeroed"])
def test_a_server_with_every_page_cached_stops_saying_saved_at_its_next_checkpoint(app, host, damage):
    database = services_of(app).database
    assert host.tap("Drink", cause="social")["status"] == "saved"
    database.checkpoint()
    DAMAGE[damage](database.file)
    database.checkpoint()
    assert "damaged" in host.tap("Drink", cause="social")["say"]


def test_a_night_that_the_damage_spared_can_still_be_exported(file):
    zero_table(file, "attempt")
    with read_nights(Config(data_dir=str(file.parent))) as nights:
        (night,) = directory.all_nights(nights.database)
        assert b"Ann" in export_night(nights, night.id, night.head)


def test_a_zeroed_secret_key_is_refused(file, make_app):
    zero(file.with_name("secret-key"), 0, 64)
    with pytest.raises(CannotStart, match="secret-key is damaged"):
        make_app(data_dir=str(file.parent))


def test_health_follows_the_database_and_sets_no_cookie(app, file):
    monitor = Phone(app)
    well = monitor.get("/health")
    services_of(app).database.close()
    file.unlink()
    ill = monitor.get("/health")
    assert (well.status_code, ill.status_code) == (200, 503)
    assert "Set-Cookie" not in well.headers and "Set-Cookie" not in ill.headers
    assert not file.exists()  # Nor has an empty one taken its place.
