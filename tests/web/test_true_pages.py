"""What pages and files say about drinks and dates is what happens."""

import csv
import io
import time

import pytest

from scorekeeper.clock import SteadyClock
from tests.support.phone import Phone


@pytest.fixture
def ids(host):
    """Dan is Asshole, has a limit of 5 and has had 4."""
    ids = host.play("Ann Bob Cat Dan").ids
    host.tap("SetDrinking", player=ids["Dan"], limit=5)
    host.tap("Drink", players=ids["Dan"], amount=4)
    return ids


def test_a_made_rule_offers_what_is_really_to_be_drunk(host, ids):
    host.tap("MakeRule", maker=ids["Ann"], text="No pointing", penalty=3, anyway=1)
    assert "Cat broke it 3 drinks Dan broke it 1 drink and 2 marks" in host.text("/made-rules")


@pytest.mark.parametrize("cause", ["order", "slow-clear"])
def test_a_form_for_any_amount_says_how_much_is_left(host, ids, cause):
    assert "Dan has 1 drink left before their limit" in host.text(f"/give?cause={cause}&giver={ids['Ann']}")


def test_an_open_referee_is_drawn_again_when_someone_reaches_their_limit(host, ids):
    before, after = (host.tap("Drink", players=ids[name])["basis"] for name in ("Ann", "Dan"))
    assert before != after


def test_the_spreadsheet_keeps_drinks_from_before_they_were_switched_off(host, ids):
    host.tap("ChangeSettings", changes="drinks=no")
    rows = csv.DictReader(io.StringIO(host.get(f"{host.night}/night.csv").data.decode("utf-8-sig")))
    assert sum(int(row["Drinks"]) for row in rows) == 4


def test_the_spreadsheet_gives_a_shared_place_as_its_mean(host):
    ids = host.ids
    host.tap("InsertRound", before=host.round, order=[*ids.values()], shared=[ids["Bob"], ids["Cat"]])
    assert "1,Bob,2.5,Citizen,1.5,scored" in host.get(f"{host.night}/night.csv").text


def test_a_nights_date_is_its_tables(app, monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda: 1_796_085_120 * 10**9)  # 00:32 UTC on 1 December 2026.
    host = Phone(app).start(utc_offset=-300).play("Ann Bob Cat Dan")
    host.tap("End")
    for page in ("/", host.crew, f"{host.night}/recap"):
        assert "30 Nov 2026" in host.get(page).text, page
    assert "30-nov-2026" in host.get(f"{host.night}/night.json").headers["Content-Disposition"]


def test_taps_are_timed_by_a_clock_that_is_never_set_back(monkeypatch):
    clock, real = SteadyClock(), time.time_ns
    before = clock.now()
    monkeypatch.setattr(time, "time_ns", lambda: real() - 3600 * 10**9)
    assert clock.now() >= before
    monkeypatch.setattr(time, "time_ns", lambda: real() + 3600 * 10**9)
    assert clock.now() >= before + 3_599_000


def test_many_made_rules_come_a_page_at_a_time_and_each_is_on_one(host):
    def rules(path):
        page = host.screen(path)
        links = {link.text(): link.attributes["href"].removeprefix(host.night) for link in page.css("main a")}
        return [int(heading.text().split()[1]) for heading in page.css("section h2")], links

    ann = host.ids["Ann"]
    for number in range(1, 26):
        host.tap("MakeRule", maker=ann, text=f"Rule {number}", anyway=1)
    latest, links = rules("/made-rules")
    middle, links = rules(links["15 earlier rules"])
    assert rules(links["5 earlier rules"])[0] + middle + latest == list(range(1, 26))
    assert rules(links["Later rules"])[0] == latest
    assert "5 earlier rules Rule 6" in host.text("/details")
