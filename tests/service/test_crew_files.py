"""A whole crew as one file, and nights that go to and fro between two installations."""

import json

import pytest

from scorekeeper.service import transfer
from scorekeeper.store import directory
from scorekeeper.web.services import services_of
from tests.support.phone import Phone, words
from tests.support.servers import REPOSITORY
from tests.web.test_crew import points
from tests.web.test_seasons import latest_season, seasons


def crew_file(host):
    return host.get(f"{host.crew}/crew.json").data


def bring(phone, file, **fields):
    """What the import says. The phone is left in the crew's latest night."""
    response = phone.upload(file, **fields)
    assert response.status_code == 303, response.text
    page = phone.page(response.location)
    if response.location.startswith("/c/"):
        record = phone.page(response.location.partition("?")[0] + "?period=all")
        phone.night = "/n/" + record.css_first('a[href^="/n/"]').attributes["href"].split("/")[2]
    return words(page.css_first(".warning")).replace("\u2068", "").replace("\u2069", "")


def keep_rules(host, name):
    assert host.post(f"{host.night}/rule-set", name=name).status_code == 303


@pytest.fixture
def club(host):
    """Two nights, with a name, a merge, a rule set, a closed season and a running one."""
    first = host.page(f"{host.crew}/seasons").css("option")[1].attributes["value"]
    seasons(host, do="start", name="Été", first=first)
    ids = host.play("Ann Bob Cat Dan").ids
    seasons(host, do="close", season=latest_season(host))
    seasons(host, do="start", name="Autumn")
    ids |= host.play_again(new="Annie, Bob, Cat").play("Bob Annie Cat").ids
    host.post(f"{host.crew}/manage", do="merge", player=ids["Annie"], same_as=ids["Ann"])
    host.post(f"{host.crew}/manage", do="rename", name="Friday Club")
    keep_rules(host, "Ours")
    host.tap("End")
    return host


@pytest.fixture
def pocket(make_app):
    return Phone(make_app())


def test_a_crew_moves_whole_and_a_cabin_weekend_comes_back_into_its_season(club, pocket):
    file = crew_file(club)
    assert file.isascii() and club.crew_link("Host link")[-24:].encode() not in file
    assert bring(pocket, file) == "The crew was imported, with 2 new nights."
    assert crew_file(pocket) == file

    pocket.play_again(new="Ann, Bob, Eve").play("Eve Ann Bob").tap("End")
    club.play_again(new="Eve, Cat, Dan").play("Eve Cat Dan").tap("End")  # Each copy meets Eve for itself.
    for _ in range(2):
        bring(club, crew_file(pocket))
        assert points(club) == {"Eve": 4, "Bob": 2, "Ann": 2, "Cat": 1, "Dan": 0}
        bring(pocket, crew_file(club))
        assert pocket.rows(pocket.crew) == club.rows(club.crew)
    assert bring(club, crew_file(pocket)) == "The crew was imported, with no new night."
    assert len(json.loads(crew_file(club))["nights"]) == 4

    pocket.play_again(new="Zed, Yan, Eve").play("Zed Eve Yan")
    assert bring(club, pocket.export()) == "The night was imported. It counts in the record of Friday Club."
    assert "1 night gained later entries" in bring(club, crew_file(pocket.play("Zed Yan Eve")))
    assert club.rows(club.crew) == pocket.rows(pocket.crew)


def test_what_has_changed_on_both_sides_stays_as_it_is_here_and_does_not_pile_up(club, pocket):
    bring(pocket, crew_file(club.play_again()))
    for phone, jokers in ((club, "wild"), (pocket, "high")):
        phone.tap("ChangeSettings", changes=f"jokers={jokers}")
        keep_rules(phone, "Jokers")
        seasons(phone, do="close", season=latest_season(phone))
        seasons(phone, do="start")
    pocket.play_again().play("Ann Bob Cat")
    history = club.history()
    mine, said = club.night, bring(club, crew_file(pocket))
    assert "1 new night. 1 night went on differently" in said and "1 season overlapped" in said
    for _ in range(2):
        bring(pocket, crew_file(club))
        bring(club, crew_file(pocket))
    assert [each["name"] for each in json.loads(crew_file(club))["rule_sets"]] == ["Jokers", "Jokers 2", "Ours"]
    club.night = mine
    assert club.history() == history


def test_a_night_started_from_nothing_elsewhere_lands_by_its_names_or_where_the_host_says(app, club, pocket):
    crew = club.crew
    assert "Friday Club" in bring(club, pocket.start("ann, Bob, Zoe").play("Zoe ann Bob").export())
    assert points(club) == {"Zoe": 2, "Ann": 2, "Bob": 2, "Cat": 0}
    assert "Friday Club" in bring(club, pocket.start("X, Y, Z").export(), into=crew[3:])
    assert "Friday Club" not in bring(club, pocket.start("P, Q, Ann").export())
    assert "Friday Club" not in bring(club, pocket.start().export(), into="separate")
    stranger = Phone(app)
    assert stranger.upload(pocket.start().export(), into=crew[3:]).status_code == 422
    bring(stranger, club.get(f"{crew}/crew.json").data)
    assert stranger.crew != crew


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda crew: crew["nights"][1]["entries"].pop(1), "Night 2 of the file: Entry 2 is missing"),
        (lambda crew: crew["nights"].append(crew["nights"][0]), "Night 3 of the file: It is there twice"),
        (lambda crew: crew["nights"].clear(), "has no nights"),
        (lambda crew: crew["merges"].update(nobody="else"), "in none of its nights"),
        (lambda crew: crew["seasons"][0].update(closed_at=None), "would overlap"),
        (lambda crew: crew["seasons"][1].update(closed_at=2**63 - 1), "a date that cannot be"),
        (lambda crew: crew["rule_sets"][0]["settings"].update(jokers="purple"), "rule sets"),
        (lambda crew: crew.update(name="x" * 99), "too long"),
        (lambda crew: crew.update(seasons=7), "damaged"),
    ],
)
def test_a_bad_crew_file_is_refused_with_the_cause_and_nothing_is_stored(club, make_app, damage, cause):
    damage(crew := json.loads(crew_file(club)))
    response = Phone(elsewhere := make_app()).upload(json.dumps(crew).encode())
    assert (response.status_code, cause in response.text) == (422, True)
    assert directory.all_nights(services_of(elsewhere).database) == []


def test_a_crew_file_of_format_2_opens_whole(pocket):
    file = (REPOSITORY / "tests/fixtures/format-2/crew.json").read_bytes()
    bring(pocket, file)
    kept, again = json.loads(file), json.loads(crew_file(pocket))
    assert all(again[field] == kept[field] for field in ("name", "merges", "seasons", "rule_sets"))
    assert [night["entries"] for night in again["nights"]] == [night["entries"] for night in kept["nights"]]


def test_a_file_that_is_sent_again_while_it_is_being_read_counts_once(club, pocket, monkeypatch):
    file, read_file = crew_file(club), transfer.read_file

    def overtaken(data):
        monkeypatch.setattr(transfer, "read_file", read_file)
        assert bring(pocket, file) == "The crew was imported, with 2 new nights."
        return read_file(data)

    monkeypatch.setattr(transfer, "read_file", overtaken)
    assert bring(pocket, file) == "The crew was imported, with no new night."
