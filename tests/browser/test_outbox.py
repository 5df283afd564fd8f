"""No tap is lost or doubled."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect


def history(phone):
    return phone.open("/history").page.locator(".history p").all_inner_texts()[:-1][::-1]


def offline(phone, is_offline=True):
    phone.page.context.set_offline(is_offline)
    return phone


def test_five_quick_taps_on_a_slow_link_show_at_once_and_land_in_order(new_phone, wifi):
    host = new_phone(wifi.url).hosting("Ann, Bob, Cat, Dan, Eve, Flo", "classic")
    wifi.delay = 0.2
    shown = host.page.evaluate(
        """names => names.map(name => {
            const button = document.querySelector(`[aria-label="${name} is out"]`);
            button.click();
            return button.parentElement.dataset.place + button.hasAttribute("data-unsaved");
        })""",
        ["Eve", "Bob", "Flo", "Ann", "Dan"],
    )
    assert shown == [f"{place}true" for place in range(1, 6)]
    host.is_at_round(2).saved()
    assert [seat.split()[0] for seat in host.seats()] == ["Eve", "Bob", "Flo", "Ann", "Dan", "Cat"]


def test_taps_survive_a_reload_and_two_tabs_send_them_once(guest):
    guest.page.context.route(
        "**/n/*", lambda route: route.abort() if route.request.method == "POST" else route.continue_()
    )
    guest.out("Ann").drink("Bob").shows("2 taps are waiting", "#link").page.reload()
    guest.shows_place("Ann", 1).page.context.new_page().goto(guest.night)
    guest.page.context.unroute("**/n/*")
    assert history(guest) == ["Ann went out 1st.", "Bob took 1 drink."]


def test_a_lost_reply_and_a_resend_store_one_result(host, guest, wifi):
    wifi.mode = "lose replies"
    guest.drink("Bob").shows("1 tap is waiting", "#link")
    guest.shows_total("Bob", 1)
    wifi.mode = "up"
    assert history(guest) == ["Bob took 1 drink."]


def test_two_phones_recording_or_undoing_the_same_thing_count_once(host, guest):
    offline(guest).out("Ann").tap("Social")
    host.tap("Social").out("Ann").saved()
    offline(guest, False).shows("counts once", "#toast").saved()
    assert history(host) == ["Social! Everyone drank.", "Ann went out 1st."]
    offline(guest.open("/history")).button("Take back").first.click()
    host.undo()
    offline(guest, False).shows("already taken back", "#toast")
    assert history(host)[2:] == ["Took back Ann’s 1st place."]


def test_a_late_finish_that_no_longer_fits_holds_back_only_finishes_and_says_so(host, guest):
    offline(guest).out("Dan", "Cat", "Bob").drink("Bob")
    host.play("Ann Bob Cat Dan")
    offline(guest, False).shows("These are waiting: Cat’s place, Bob’s place.", "#held")
    host.shows_total("Bob", 1)
    guest.page.reload()
    guest.shows("2 taps are waiting", "#link").tap("Make Cat 2nd in round 1").tap("Make Bob 3rd in round 1").saved()
    assert [seat.split()[0] for seat in host.open().seats()] == ["Dan", "Cat", "Bob", "Ann"]


def test_taps_that_meet_an_ended_night_are_saved_once_it_is_reopened(host, guest):
    offline(guest).out("Ann", "Bob").tap("Social")
    host.follow("More").save("End the night")
    offline(guest, False).shows("until the host reopens it", "#held")
    host.save("Reopen the night").shows_place("Ann", 1).shows_place("Bob", 2)
    offline(host).out("Cat")
    guest.saved().follow("More").save("End the night")
    offline(host, False).tap("Reopen the night", within=host.page.locator("#held")).is_at_round(2)
    assert set(host.column("Drinks").values()) == {1}


def test_undo_cancels_waiting_taps_and_the_places_count_on(guest):
    offline(guest).out("Ann", "Bob").shows("Bob’s place", "#undo").tap(re.compile("^Undo")).tap(re.compile("^Undo"))
    guest.shows_place("Ann", "").out("Cat").shows_place("Cat", 1)
    assert "Bob" not in str(history(offline(guest, False)))
    guest.open().shows_place("Cat", 1).shows_place("Ann", "")


def test_a_wrong_tap_can_be_undone_and_replaced_before_the_undo_is_saved(guest, wifi):
    guest.out("Ann").saved()
    wifi.delay = 0.2
    guest.tap(re.compile("^Undo")).out("Bob").saved().shows_place("Bob", 1).shows_place("Ann", "")


def test_a_locked_database_says_not_saved_and_the_tap_waits(host, server):
    with closing(sqlite3.connect(server.folder / "data" / "scorekeeper.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        host.out("Ann").shows("Not saved", "#link").shows_place("Ann", 1)
    assert history(host) == ["Ann went out 1st."]


def test_the_back_button_shows_the_present_and_repeats_nothing(new_phone):
    host = new_phone().start()
    host.out("Ann").follow("Drinks").tap("Social").saved().page.go_back()
    host.shows("Who’s out 2nd?", "#question").shows_total("Bob", 1)
    host.page.go_back()
    host.shows("Back to the game")
    assert history(host) == ["Ann went out 1st.", "Social! Everyone drank."]


def posts(phone):
    """The fields of each post from now on."""
    sent = []
    phone.page.on("request", lambda request: request.method == "POST" and sent.append(request.post_data_json))
    return sent


def test_a_tap_says_what_the_page_showed_and_every_post_says_the_time_zone(new_phone, host):
    guest = new_phone(timezone_id="Asia/Kolkata").join(host).is_live()
    sent = posts(guest)
    offline(guest).out("Ann")
    host.tap("Social").saved()
    offline(guest, False).saved().out("Bob").saved().open("/welcome").save("I’m Cat")
    assert {fields["utc_offset"] for fields in sent} == {"330"}
    assert [fields["seen"] for fields in (sent[0], *sent[-3:])] == ["1", "1", "3", "4"]


@pytest.mark.parametrize("hours", [-3, 3])
def test_setting_the_phones_clock_does_not_age_a_waiting_tap(guest, wifi, hours):
    wifi.mode = "502"
    guest.out("Ann").shows("1 tap is waiting", "#link")
    jump = f"{{ const now = Date.now; Date.now = () => now() + {hours} * 3600000 }}"
    guest.page.evaluate(jump)
    guest.page.add_init_script(jump)
    with guest.page.expect_request(lambda request: request.method == "POST") as retry:
        pass
    guest.page.route("**/n/*", lambda route: route.abort() if route.request.method == "POST" else route.continue_())
    wifi.mode = "up"
    guest.page.reload()
    with guest.page.expect_request(lambda request: request.method == "POST") as after_reloading:
        pass
    ages = [int(each.value.post_data_json["age"]) for each in (retry, after_reloading)]
    assert 0 < ages[0] <= ages[1] < 600_000


def test_a_tap_left_by_the_release_is_sent_from_the_home_page(host):
    host.leave_waiting(do="Drink", cause="social").page.goto(host.url)
    assert history(host) == ["Social! Everyone drank."]


def test_taps_refused_to_a_phone_that_was_shut_out_are_sent_when_it_joins_again(host, guest):
    code = host.open("/invite").page.locator(".code.big").inner_text()
    offline(guest).out("Ann").tap("Social").page.context.clear_cookies()
    offline(guest, False).shows("Not here", "h1").shows("2 taps are waiting", "#link")
    guest.page.get_by_role("textbox", name="Join code").fill(code)
    guest.save("Join")
    assert history(guest) == ["Ann went out 1st.", "Social! Everyone drank."]


def test_a_notice_names_every_tap_that_waits_on_it_and_discards_only_what_its_button_says(host, guest):
    offline(guest).out("Ann", "Bob").tap("Social")
    host.follow("More").save("End the night")
    offline(guest, False).shows("Ann’s place, Bob’s place, the social", "#held").shows("3 taps are waiting", "#link")
    guest.tap("Later").shows("3 taps are waiting", "#link")
    expect(guest.button("Discard Ann’s place")).to_have_count(0)
    guest.tap("See why", "Discard Ann’s place").shows("2 taps are waiting", "#link").tap("Discard all 2 taps").saved()
    expect(guest.page.locator(".notices")).not_to_contain_text("waiting")


def test_a_notice_goes_when_another_phone_has_settled_it(host, guest):
    for phone in (host, guest):
        phone.open("/seats").put("Cat", "1st")
    host.save("Save the seats").open("/seats").put("Dan", "1st")
    host.save("Save the seats")
    guest.tap("Save the seats").shows("changed meanwhile", "#held")
    host.undo()
    expect(guest.page.locator("#held")).to_be_empty()
    guest.saved()


def test_a_tap_that_the_server_failed_on_can_be_tried_again(host):
    host.is_live().page.route(
        host.night, lambda route: route.fulfill(status=500, json={"status": "failed", "say": "It broke."}), times=1
    )
    host.out("Ann").shows("It broke.", "#held").tap("Try again")
    assert history(host) == ["Ann went out 1st."]


def test_a_drink_against_the_rules_is_never_recorded_unless_somebody_says_so(host):
    host.play("Ann Bob Cat Dan").open(f"/give?cause=order&giver={host.player('Cat')}")
    host.page.get_by_label("Another player").select_option(label="Ann")
    host.tap("Record").shows("goes to someone below", "#held").tap("Later").follow("Table")
    host.out("Ann", "Bob", "Cat").is_at_round(3).shows("Cat’s order", "#undo").page.reload()
    host.is_live().drink("Bob").shows("1 tap is waiting", "#link").tap("Discard Cat’s order")
    assert [line for line in history(host) if "drink" in line] == ["Bob took 1 drink."]
