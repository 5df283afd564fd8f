"""A phone with no connection counts rounds just as the server will."""

import re

from playwright.sync_api import expect

FIVE = "Ann, Bob, Cat, Dan, Eve"


def with_the_fall(phone):
    phone.leave_waiting(do="ChangeSettings", changes="fall=yes").page.reload()
    return phone.saved().is_live()


def cut_off(phone):
    phone.saved().page.context.set_offline(True)
    return phone


def order_once_saved(phone):
    phone.page.context.set_offline(False)
    return " ".join(seat.split()[0] for seat in phone.saved().open().seats())


def test_a_president_falls_on_the_phone_too(new_phone):
    host = cut_off(with_the_fall(new_phone().hosting(FIVE)).play("Ann Bob Cat Dan Eve"))
    host.out("Bob").shows_place("Ann", 5).out("Cat", "Dan").is_at_round(3).hurry()
    host.out("Bob", "Ann", "Eve", "Dan").is_at_round(4).hurry()
    host.out("Eve").shows_place("Bob", 5).out("Cat", "Ann").is_at_round(5)
    assert order_once_saved(host) == "Eve Cat Ann Dan Bob"


def test_undoing_the_first_finisher_lifts_the_fallen_who_can_later_be_named_last(new_phone):
    host = cut_off(with_the_fall(new_phone().hosting(FIVE)).play("Ann Bob Cat Dan Eve").out("Bob"))
    host.tap(re.compile("^Undo")).shows_place("Ann", "").tap("Lost track", "Cat was first", "Ann was last")
    assert order_once_saved(host.is_at_round(3)) == "Cat Bob Dan Eve Ann"


def without_bob(phone):
    return cut_off(phone.is_live().follow("Details").follow("Sit somebody out").tap("Bob sits out"))


def test_somebody_brought_back_with_no_connection_plays_in_the_next_round(host):
    without_bob(host).out("Ann").tap("Bring back Bob").shows("Bob next round", ".bench").out("Cat").hurry()
    host.out("Bob", "Dan", "Ann").is_at_round(3)
    assert order_once_saved(host) == "Bob Dan Ann Cat"


def test_somebody_brought_back_before_the_first_finisher_of_the_night_plays_at_once(host):
    without_bob(host).tap("Bring back Bob").shows("Bob is back", ".bench").out("Cat", "Ann", "Bob").is_at_round(2)
    assert order_once_saved(host) == "Cat Ann Bob Dan"


def test_the_heading_does_not_step_back_while_waiting_rounds_are_sent(host):
    host.page.route("**/n/*", lambda route: None)
    cut_off(host.is_live().lingering()).out("Ann", "Bob", "Cat").is_at_round(2)
    host.page.context.set_offline(False)
    expect(host.is_live().page.locator("#play[data-held]")).to_be_visible()
    assert host.page.inner_text("h1") == "Round 2"
