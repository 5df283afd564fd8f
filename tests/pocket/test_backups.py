"""Restoring a backup on a phone."""

import io
import json

import pytest

from scorekeeper.pocket.phone import create_phone_app
from scorekeeper.store import sqlite_file
from scorekeeper.web.services import services_of
from tests.support.phone import Phone
from tests.support.servers import REPOSITORY

RELEASED = REPOSITORY / "tests/fixtures/format-1"


@pytest.fixture
def phone(tmp_path):
    app = create_phone_app("https://host.test/", tmp_path / "phone")
    yield Phone(app, "https://host.test")
    services_of(app).database.close()


def restore(phone, content):
    return phone.post("/restore", file=(io.BytesIO(content), "backup.db"))


def nights(phone):
    return sorted({link.attributes["href"] for link in phone.page("/").css(".menu a[href^='/n/']")})


def crews(phone):
    return {link.attributes["href"] for link in phone.page("/").css(".menu a[href^='/c/']")}


def test_a_backup_adds_its_crews_apart_and_only_once(app, phone, tmp_path):
    other = Phone(app)
    other.start().play("Ann Bob Cat Dan")
    other.start().play("Dan Cat Bob Ann")  # The same names, kept as a separate crew.
    sqlite_file.back_up(services_of(app).database.file, backup := tmp_path / "backup.db")
    own = phone.start("Eve, Fay, Gus").night
    assert restore(phone, backup.read_bytes()).text.count("1 new night") == 2
    assert restore(phone, backup.read_bytes()).text.count("no new night") == 2
    assert len(crews(phone)) == 3 and own in nights(phone)
    leaders = set()
    for night in set(nights(phone)) - {own}:
        phone.night = night
        leaders.add(tuple(phone.rows()[0][1:3]))
    assert leaders == {("Ann", "3"), ("Dan", "3")}


def test_a_database_of_the_first_release_is_a_backup(phone):
    assert "1 new night" in restore(phone, (RELEASED / "scorekeeper.db").read_bytes()).text
    [night] = nights(phone)
    assert len(phone.get(f"{night}/night.json").json["entries"]) == len(
        json.loads((RELEASED / "night.json").read_text())["entries"]
    )


@pytest.mark.parametrize("spoil", [lambda whole: b"", lambda whole: whole[:-5000], lambda whole: b"{}" * 5000])
def test_a_file_that_is_no_whole_backup_changes_nothing(phone, spoil):
    refusal = restore(phone, spoil((RELEASED / "scorekeeper.db").read_bytes()))
    assert refusal.status_code == 422 and "That file is not a backup" in refusal.text and nights(phone) == []
