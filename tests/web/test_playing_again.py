"""Starting a crew's next night: from the home page, from a recap, beside a running one, and with a pecking order."""

import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.support.phone import Phone, words


def nights(host):
    return {link.attributes["href"] for link in host.page("/").css('main a[href^="/n/"]')}


def before(host):
    return words(host.screen().css_first('[aria-label="Before this round"]'))


def has_ended(host, night):
    return "Reopen the night" in host.get(night).text


def test_the_home_page_leads_a_returning_host_with_the_crew_and_one_tap_plays_again(app, host):
    crew, ids = host.crew, host.ids
    guest = Phone(app).join(host.link())
    host.tap("End")
    assert words(host.page("/").css_first("main button")) == "Play again"
    assert all("Play again" not in other.get("/").text for other in (guest, Phone(app)))
    host.night = ""
    host.night = host.press("/", "Play again").location
    assert (host.crew, host.ids) == (crew, ids)


def test_typing_a_crews_names_asks_before_starting_a_separate_crew(host):
    crew, first, ids = host.crew, host.night, host.ids
    typed = {"players": "ann, Bob, Eve", "rules": "standard"}
    asked = LexborHTMLParser(host.post("/", **typed).text)
    assert "already play in" in words(asked.body) and nights(host) == {first}
    assert asked.css_first("[name=crew][checked]").attributes["value"] == crew[3:]
    assert host.post("/", **typed, crew=crew[3:]).status_code == 200  # It has not said what becomes of the running one.
    host.night = host.post("/", **typed, crew=crew[3:], end=asked.css_first("[name=end]").attributes["value"]).location
    assert (host.crew, host.ids["Ann"], has_ended(host, first)) == (crew, ids["Ann"], True)
    for fields in ({**typed, "crew": "separate"}, {**typed, "players": "Ann, Xi, Yan, Zed"}):
        host.night = host.post("/", **fields).location
        assert host.crew != crew


def test_a_double_tap_starts_one_night_and_is_asked_nothing(app):
    host = Phone(app)
    first = {host.post("/", players="Ann, Bob, Cat", rules="standard", tap="one").location for _ in range(2)}
    [host.night] = first
    ticks = {"players": list(host.ids.values()), "end": host.night[3:], "tap": "two"}
    second = {host.post(f"{host.crew}/again", **ticks).location for _ in range(2)}
    assert len(second) == 1 and nights(host) == first | second


def test_play_again_on_an_old_recap_seats_that_nights_players(host):
    first, ids = host.night, host.ids
    host.play_again(new="Xi, Yan, Zed").tap("End")
    host.night = first
    ticks = host.page(host.screen("/recap").css_first('a[href*="/again"]').attributes["href"]).css("[checked]")
    assert [box.attributes["value"] for box in ticks] == list(ids.values())
    host.night = host.press("/recap", "Play again").location
    assert host.ids == ids


@pytest.mark.parametrize(("answer", "ends_it"), [("end", True), ("beside", False)])
def test_play_again_asks_what_becomes_of_a_running_night(host, answer, ends_it):
    first, again, ticks = host.night, f"{host.crew}/again", list(host.ids.values())
    for fields in ({"same": first[3:]}, {"players": ticks}, {"players": ticks, answer: "another"}):
        assert "A night is still running" in host.post(again, **fields).text
    assert host.post(again, players=ticks[:2], **{answer: first[3:]}).status_code == 422
    assert nights(host) == {first} and not has_ended(host, first)
    second = host.post(again, players=ticks, **{answer: first[3:]}).location
    assert nights(host) == {first, second} and has_ended(host, first) == ends_it


def test_a_carried_over_pecking_order_gives_round_1_titles_a_deal_a_swap_and_orders_but_no_points(app, host):
    ids = host.play("Cat Ann Dan Bob").play_again(carry_over=1).ids
    assert "Round 1" in host.text() and "Bob deals" in before(host) and "Bob gives Cat their best" in before(host)
    assert "Cat leads" in host.text("/details") and "takes" not in host.text("/details")
    assert host.history() and "carried over: Cat, Ann, Dan and Bob" in host.history()[-1]
    assert host.tap("Drink", cause="order", giver=ids["Cat"], players=ids["Dan"], amount=1)["status"] == "saved"
    assert {row[2] for row in host.rows()} == {"0"}
    (copy := Phone(app)).upload(host.export())
    assert before(copy) == before(host)
    assert "Streak 2" not in host.play("Cat Ann Dan Bob").text()


def test_without_carrying_over_or_with_nothing_to_carry_round_1_has_no_titles(host):
    assert "No swap" in before(host.play("Cat Ann Dan Bob").play_again())
    assert "No swap" in before(host.play_again(carry_over=1))


def test_a_carried_over_order_closes_up_and_a_newcomer_starts_at_the_bottom(host):
    ids = host.play("Cat Ann Dan Bob").ids
    host.play_again(players=[ids["Bob"], ids["Dan"], ids["Ann"]], new="Eve", carry_over=1)
    assert "Ann, Dan, Bob and Eve" in host.history()[-1] and "Eve gives Ann" in before(host)


def test_places_that_nobody_remembered_are_not_invented_by_carrying_them_over(host):
    order = list(host.ids.values())
    host.tap("InsertRound", before=host.round, order=order, shared=order[1:-1])
    ended_with = before(host)
    assert "Bob" not in ended_with and before(host.play_again(carry_over=1)) == ended_with


def test_striking_out_the_only_round_goes_back_to_the_carried_over_order(host):
    round_id = host.play("Cat Ann Dan Bob").play_again(carry_over=1).round
    host.play("Bob Dan Ann Cat").tap("StrikeRound", round=round_id, struck=1)
    assert "Bob gives Cat their best" in before(host)


@pytest.mark.parametrize("field", ["pecking_order", "shared"])
def test_an_import_whose_pecking_order_names_a_stranger_is_refused(app, host, field):
    night = json.loads(host.play("Cat Ann Dan Bob").play_again(carry_over=1).export())
    night["entries"][0]["event"][field] = ["nobody"]
    assert "own players" in Phone(app).upload(json.dumps(night).encode()).text


def test_play_again_seats_people_where_they_were_sitting(host):
    ids = host.ids
    assert host.tap("Reseat", order=[ids[name] for name in ("Ann", "Dan", "Bob", "Cat")])["status"] == "saved"
    started = json.loads(host.play_again().export())["entries"][0]["event"]
    assert [person["name"] for person in started["people"]] == ["Ann", "Dan", "Bob", "Cat"]


def test_the_record_leads_back_to_a_running_night_though_a_later_one_has_ended(host):
    first = host.night
    host.night = host.post(f"{host.crew}/again", new="Xi, Yan, Zed", beside=first[3:]).location
    host.tap("End")
    back = host.page(host.crew).css_first("main a")
    assert words(back).startswith("Back to the game") and back.attributes["href"] == first
