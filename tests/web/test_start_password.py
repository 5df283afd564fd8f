"""A server on which strangers cannot make nights."""

import io

import pytest

from scorekeeper.config import CannotStart, Config
from scorekeeper.store import directory
from scorekeeper.web.services import services_of
from tests.support.phone import Phone
from tests.support.servers import SECRET

PASSWORD = "café au lait"
NIGHT = {"players": "Ann, Bob, Cat", "rules": "87c", "crew": "separate"}


@pytest.fixture
def closed(make_app):
    return make_app(start_password=PASSWORD, secret_key=SECRET)


def test_only_the_password_starts_or_imports_and_guests_need_none(closed, host):
    owner = Phone(closed).start(password=" cafe\u0301 au lait ")  # As another keyboard might send it.
    guest, file = Phone(closed).join(owner.link()), host.export()
    assert guest.tap("Drink", cause="social")["status"] == "saved"
    for phone in (Phone(closed), guest):
        assert phone.page("/").css_first("form").attributes["action"] == "/join"
        for typed in ({}, {"password": "a wrong guess"}):
            refused = phone.post("/", **NIGHT, **typed)
            assert refused.status_code == 403 and "Ann, Bob, Cat</textarea>" in refused.text
            assert phone.post("/import", file=(io.BytesIO(file), "night.json"), **typed).status_code == 403
    assert len(directory.all_nights(services_of(closed).database)) == 1
    assert guest.post("/import", file=(io.BytesIO(file), "night.json"), password=PASSWORD).status_code == 303
    assert not owner.start().page("/").css("[type=password]")


def test_a_new_password_shuts_out_the_old_one_but_a_crews_host_plays_again(closed, make_app):
    owner = Phone(closed).start(password=PASSWORD)
    new_phone = Phone(closed)
    new_phone.open_link(owner.crew_link("Host link"))
    new_phone.night = owner.night
    assert new_phone.play_again().post("/", **NIGHT).status_code == 403
    changed = Phone(make_app(start_password="another password", secret_key=SECRET))
    name = closed.config["SESSION_COOKIE_NAME"]
    changed.client.set_cookie(name, owner.client.get_cookie(name, "table.test").value, domain="table.test")
    changed.token = owner.token
    assert changed.post("/", **NIGHT).status_code == 403


def test_guesses_are_limited_without_keeping_out_guests_or_the_owner(closed):
    owner = Phone(closed).start(password=PASSWORD)
    statuses = [Phone(closed).post("/", **NIGHT, password=f"guess {n}").status_code for n in range(11)]
    assert statuses == [403] * 10 + [429]
    assert Phone(closed).post("/", **NIGHT, password=PASSWORD).status_code == 429
    assert "Round 1" in Phone(closed).join(owner.start().link()).text()


@pytest.mark.parametrize("password", ["short", " " * 10])
def test_a_short_password_is_refused(password):
    with pytest.raises(CannotStart, match="8 characters"):
        Config(start_password=password)
