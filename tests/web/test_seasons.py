"""The crew's pages: its name, its seasons, and telling its nights and people apart."""

import re

from scorekeeper.service import crews
from tests.support.phone import Phone, words
from tests.web.test_crew import next_night, points


def seasons(host, **fields):
    return host.post(f"{host.crew}/seasons", **fields)


def latest_season(host):
    return host.page(f"{host.crew}/seasons").css_first("[name=season]").attributes["value"]


def ranking(phone, path):
    return [(row[0], row[1]) for row in phone.rows(path)]


def test_a_crew_goes_by_its_first_players_until_it_is_named(host):
    def heading():
        return words(host.page(host.crew).css_first("h1")).strip("\u2068\u2069")

    assert heading() == "Ann, Bob and friends"
    host.post(f"{host.crew}/manage", do="rename", name="  <b>Friday</b>  Club ")
    assert "too long" in host.post(f"{host.crew}/manage", do="rename", name="x" * 41).text
    assert heading() == "<b>Friday</b> Club"


def test_each_season_has_its_own_table_and_a_champion_once_it_is_closed(app, host):
    first = host.page(f"{host.crew}/seasons").css("option")[1].attributes["value"]
    seasons(host.play("Ann Bob Cat Dan", "Ann Bob Cat Dan"), do="start", name="Spring", first=first)
    spring = seasons(host, do="close", season=latest_season(host)).location
    assert host.page(spring).css_first(".champion") is None  # Its last night is still on.
    seasons(host, do="start")
    next_night(host).play("Dan Cat Bob Ann")
    follower = Phone(app).join(host.crew_link("Crew link"))
    assert re.search("Ann.*Champion of .?Spring", words(follower.page(spring).css_first(".champion")))
    assert ranking(follower, spring)[0] == ranking(follower, f"{host.crew}?period=all")[0] == ("1", "Ann")
    assert ranking(follower, host.crew)[0] == ("1", "Dan")
    assert words(follower.page(host.crew).css_first("[aria-current]")) == "Season 2"


def test_closing_and_starting_a_season_can_be_taken_back(host):
    seasons(host, do="start")
    first = latest_season(host)
    seasons(host, do="close", season=first)
    seasons(host, do="start")
    assert "would overlap" in seasons(host, do="reopen", season=first).text
    second = latest_season(host)
    seasons(host, do="remove", season=second)
    seasons(host, do="reopen", season=first)
    seasons(host, do="rename", season=first, name="Winter")
    assert "Winter is running" in words(host.page(f"{host.crew}/seasons").body)
    assert host.get(f"{host.crew}?period={second}").status_code == 404
    assert seasons(host, do="start", first="9" * 30).status_code == 422


def test_one_lucky_round_does_not_top_the_table(host):
    host.play(*["Ann Bob Cat Dan", "Bob Ann Cat Dan"] * 2)
    next_night(host, new="Eve, Ann, Bob").play("Eve Ann Bob")
    assert ranking(host, host.crew) == [("1", "Ann"), ("2", "Bob"), ("3", "Cat"), ("4", "Dan"), ("–", "Eve")]


def test_two_nights_on_one_day_can_be_told_apart(host):
    next_night(host).tap("End")
    second, first = (words(link) for link in host.page(host.crew).css(".menu a"))
    assert re.search(r"\d\d:\d\d Night 2", second) and re.search(r"\d\d:\d\d Night 1", first)


def test_a_night_is_deleted_from_its_own_menu_and_only_by_its_host(app, host):
    assert "Delete" not in Phone(app).join(host.link()).text("/more") + host.text("/access")
    host.press("/more", "Delete it for good")
    assert host.get(host.night).status_code == 404


def test_a_player_cannot_take_the_name_of_someone_who_is_away_tonight(host):
    ids = host.play("Ann Bob Cat Dan").ids
    next_night(host, new="Ann, Bob, Cat")
    assert "Someone else in this crew is called “dan”" in host.tap("Rename", player=ids["Cat"], name="dan")["say"]
    for name in ("Kat", "Cat", "CAT"):
        assert host.tap("Rename", player=ids["Cat"], name=name)["status"] == "saved"


def test_two_people_who_come_to_have_one_name_can_play_together(host):
    ids, first = host.play("Ann Bob Cat Dan").ids, host.night
    renaming = host.tap("Rename", player=ids["Dan"], name="Zed")
    ids |= next_night(host, new="Ann, Bob, Dan").play("Dan Ann Bob").ids | {"Zed": ids["Dan"]}
    second, host.night = host.night, first
    host.tap("Reopen")
    assert host.tap("Undo", action=renaming["stored"])["status"] == "saved"
    host.tap("End")
    host.night = second
    assert set(points(host)) == {"Ann", "Bob", "Cat", "Dan", "Dan 2"}
    assert set(next_night(host, players=[ids["Ann"], ids["Dan"], ids["Zed"]]).ids) == {"Ann", "Dan", "Dan 2"}


def test_a_crew_with_more_nights_than_the_cache_holds_is_read_once(make_app, monkeypatch):
    monkeypatch.setattr(crews, "CACHED_DIGESTS", 2)
    host, read = Phone(make_app()).start(), []
    for _ in range(3):
        next_night(host.play("Ann Bob Cat Dan"))
    crew, real = host.crew, crews.Crews._read_digest
    host.page(crew)
    monkeypatch.setattr(crews.Crews, "_read_digest", lambda self, night: read.append(night) or real(self, night))
    assert points(host)["Ann"] == 9 and read == []


def test_a_double_tap_starts_one_season_and_is_told_of_no_problem(host):
    assert [seasons(host, do="start", name=" Spring ").status_code for _ in range(2)] == [303, 303]
    assert "is still running" in seasons(host, do="start", name="Summer").text
