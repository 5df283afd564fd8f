"""What each thing at the table costs in taps, with a connection and without one."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

SIX = "Ann, Bob, Cleo, Dan, Eve, Flo"


@contextmanager
def taking(taps, phone):
    before = phone.taps
    yield phone
    assert phone.saved().taps - before == taps


def offline(phone, is_offline=True):
    phone.page.context.set_offline(is_offline)
    return phone


def points(phone):
    return {player: row["Points"] for player, row in phone.open("/standings").table("Standings").items()}


def finishers(phone):
    read = "all => all.sort((a, b) => a.dataset.place - b.dataset.place).map(seat => seat.dataset.name).join(' ')"
    return phone.page.locator("#ring [data-place]").evaluate_all(read)


def test_a_place_is_put_right_where_it_is_in_two_taps(new_phone):
    host = new_phone().hosting(SIX).out("Ann", "Bob", "Cleo").saved()
    for seat, choice, order in (
        ("Fix Cleo’s 3rd place", "Put ahead of Bob", "Ann Cleo Bob"),
        ("Fix Ann’s 1st place", "Put behind Cleo", "Cleo Ann Bob"),
        ("Fix Ann’s 2nd place", "Slip in Eve", "Cleo Eve Ann Bob"),
        ("Fix Cleo’s 1st place", "Not out yet", "Eve Ann Bob"),
    ):
        with taking(2, host):
            host.tap(seat, choice)
        assert finishers(host) == order
        expect(host.sheet).to_have_count(0)


def test_the_round_just_ended_is_put_right_in_three_taps(host):
    with taking(3, host.play("Ann Bob Cat Dan")):
        host.follow("Details").follow("Dan").tap("Make Dan 1st")
    assert host.seats()[0] == "Dan President"


def test_sitting_out_takes_three_taps_and_coming_back_one(host):
    with taking(3, host.play("Ann Bob Cat Dan")):
        host.follow("Details").follow("Sit somebody out").tap("Bob sits out")
    assert host.shows("Bob sitting out", ".bench").seats() == ["Ann President", "Cat Vice President", "Dan Asshole"]
    with taking(1, host):
        host.tap("Bring back Bob")
    host.shows("Bob next round", ".bench").tap("Bob joins the next round")
    host.tap("The cards are not dealt yet", within=host.sheet)
    expect(host.button("Bob is out")).to_be_visible()


def test_losing_track_takes_the_first_and_the_last_and_the_rest_share(host):
    with taking(3, host):
        host.tap("Lost track", "Cat was first", "Ann was last")
    with taking(3, host.is_at_round(2)):
        host.out("Bob").tap("Lost track", "Dan was last")
    assert host.page.url == host.night
    assert points(host) == {"Bob": "4.5", "Cat": "4.5", "Ann": "1.5", "Dan": "1.5"}


def test_recording_only_the_ends_makes_every_round_two_taps_even_with_no_connection(host):
    host.leave_waiting(do="ChangeSettings", changes="record=ends").page.reload()
    expect(host.button("Ann was first")).to_be_visible()
    with taking(4, host.saved()):
        offline(host).tap("Ann was first", "Dan was last").hurry().tap("Dan was first", "Bob was last")
        offline(host, False)
    assert points(host) == {"Ann": "4.5", "Cat": "3", "Dan": "3", "Bob": "1.5"}


def test_drinks_is_the_same_ring_and_needs_no_request(host):
    asked, seat = [], host.is_live().seat("Bob").bounding_box()
    host.page.on("request", lambda request: asked.append(request.url))
    host.follow("Drinks")
    assert host.button("Add a drink for Bob").bounding_box() == seat
    expect(host.button("Bob is out")).to_have_count(0)
    expect(host.button("Social")).to_be_visible()
    expect(host.page.get_by_role("link", name="Drinks")).to_have_attribute("aria-current", "true")
    assert host.page.url == f"{host.night}/drinks"
    host.page.go_back()
    expect(host.button("Bob is out")).to_be_visible()
    assert asked == []
    expect(host.follow("Drinks").follow("3s").page.locator("#page")).to_have_class("night on-give")


def test_any_number_of_rounds_and_drinks_wait_for_the_connection(host):
    offline(host.is_live()).out("Ann", "Bob", "Cat").hurry().is_at_round(2).drink("Bob", "Bob")
    host.out("Dan", "Ann", "Bob").hurry().tap("Social", "Lost track", "Cat was first", "Bob was last").hurry()
    host.is_at_round(4).out("Bob").shows_total("Bob", 3).shows("12 taps are waiting", "#link")
    offline(host, False).saved().is_at_round(4).shows_place("Bob", 1)
    expect(host.page.locator("#held")).to_be_empty()
    assert points(host) == {"Ann": "6.5", "Dan": "4.5", "Cat": "4", "Bob": "3"}
    host.open("/tally").shows(re.compile(r"Round 3.*Round 2\s*Bob: 2 drinks", re.DOTALL), "#by-round")


def test_a_phone_that_loses_the_connection_on_another_screen_gets_back_to_the_table(host):
    offline(host.out("Ann").saved().follow("Referee").is_live()).shows("Not connected", "#link")
    host.press(host.page.get_by_role("link", name="Drinks")).tap("Add a drink for Bob")
    assert host.page.url == f"{host.night}/drinks"
    host.follow("Table").shows_place("Ann", 1).out("Bob", "Cat")
    offline(host, False).saved().is_at_round(2).shows_total("Bob", 1).follow("Standings").shows("Ann", ".leader")


def test_a_place_that_is_still_waiting_can_be_taken_back_where_it_is(host):
    offline(host.is_live()).out("Ann", "Bob").tap("Fix Ann’s 1st place", "Not out yet").shows_place("Bob", 1)
    assert finishers(offline(host, False).saved()) == "Bob"


@pytest.mark.parametrize("returning", [(0, 1, 2), (2, 1, 0)])
def test_finishers_tapped_on_three_phones_in_an_outage_finish_in_that_order_with_no_prompt(new_phone, returning):
    host = new_phone().hosting("Ann, Bob, Cleo, Dan, Eve")
    phones = [host, new_phone().join(host), new_phone().join(host)]
    for phone in phones:
        offline(phone.is_live())
    for at, name in ((0, "Eve"), (1, "Cleo"), (2, "Bob"), (0, "Ann")):
        phones[at].out(name).page.wait_for_timeout(400)  # Well beyond what a busy machine adds to a tap's age.
    for at in returning:
        offline(phones[at], False).saved()
    assert [seat.split()[0] for seat in host.is_at_round(2).seats()] == ["Eve", "Cleo", "Bob", "Ann", "Dan"]
    assert [phone.page.inner_text("#held").strip() for phone in phones] == ["", "", ""]


def test_a_remark_makes_way_for_the_next_tap_and_does_not_repeat_a_moment(host):
    host.lingering().out("Ann", "Bob").saved().undo().shows("Took back Bob’s 2nd place", "#toast")
    host.out("Cat")
    assert host.page.inner_text("#toast") == ""
    host.saved().jump(f"{host.night}/referee?top=9&play=4").tap("Show the table").shows("Not legal", ".moment").saved()
    assert host.page.inner_text("#toast") == ""
    host.follow("Table").undo().shows("Took back the ruling", "#toast").follow("Details")
    assert host.page.inner_text("#toast") == ""
