"""Double taps, stale forms and second tabs."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.handset import Handset
from tests.support.tour import tour

STOP_THE_CLOCK = """() => {
    Object.defineProperty(Event.prototype, "timeStamp", {value: performance.now() + 1000});
    const later = setTimeout;
    window.setTimeout = (act, ms) => ms === 500 ? 0 : later(act, ms);
}"""
# Taps each control twice, and then once more as if the first tap had put another button in its place. A listener behind
# the page's own notes each press that got through, and stops it there, so that the tour goes on undisturbed.
PRESS_EVERYTHING = """() => {
    let presses = 0;
    const note = (event) => (presses++, event.preventDefault(), event.stopImmediatePropagation());
    addEventListener("click", note, true);
    const usurper = document.body.appendChild(document.createElement("button"));
    const counts = [...document.querySelectorAll("#page :is(button, a, summary), .notices button")].map((control) => {
        presses = 0;
        const how = {bubbles: true, cancelable: true, detail: 1, clientX: 100, clientY: 100};
        const taps = [control, control, usurper].map((target) => [target, new MouseEvent("click", how)]);
        dispatchEvent(new PointerEvent("pointermove", {clientX: 300, clientY: 300}));
        for (const [target, tap] of taps) target.dispatchEvent(tap);
        const isKey = control.matches("[data-keypad] button");
        return [isKey ? "a key" : control.ariaLabel ?? control.textContent.trim(), presses];
    });
    dispatchEvent(new PointerEvent("pointermove", {clientX: 300, clientY: 300}));
    usurper.remove();
    removeEventListener("click", note, true);
    return counts;
}"""
COUNTS_EVERY_PRESS = re.compile("a key|Add a drink for .*|Tap as you count aloud")


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(phone, locator, between=lambda: None):
    """The page's clock stands still, so that the taps are close together however slow this machine is."""
    spot = centre(locator)
    phone.page.evaluate(STOP_THE_CLOCK)
    phone.page.mouse.click(*spot)
    between()
    phone.page.mouse.click(*spot)


def entries(phone):
    return phone.open("/history").page.locator(".history p").all_inner_texts()


def test_the_second_tap_does_not_land_on_the_page_that_the_first_opened(new_phone):
    host = new_phone().hosting("A,B,C,D,E,F,G,H,I,J").open("/give?cause=chug")
    double_tap(host, host.button("C chugs"), lambda: host.page.wait_for_url(f"{host.night}/drinks"))
    assert entries(host)[:-1] == ["C chugged for cheating."]


def test_a_double_tap_is_one_tap_on_every_control_of_every_screen_but_those_that_count(new_phone):
    phone, pressed = new_phone(), set()
    for screen in tour(phone, ["Ann", "Bob", "Cat", "Dan", "Eve"]):
        for name, presses in phone.page.evaluate(PRESS_EVERYTHING):
            assert presses == (2 if COUNTS_EVERY_PRESS.fullmatch(name) else 1), (screen, name)
            pressed.add(name)
    assert {"End the night", "Play again", "Drop this rule", "Ann chugs", "a key", "Add a drink for Ann"} <= pressed


def test_a_double_tap_on_end_the_night_does_not_press_what_takes_its_place(host):
    host.play("Ann Bob Cat Dan").open("/more")
    double_tap(host, host.button("End the night"), lambda: host.shows("Ann wins", "#recap"))
    assert host.saved().page.url == f"{host.night}/recap"


def test_a_form_is_not_sent_again_while_its_next_screen_loads(guest):
    asked = []
    guest.open("/give?cause=chug").page.route("**/drinks", lambda route: asked.append(route))
    with guest.page.expect_request("**/drinks"):
        guest.tap("Ann chugs")
    with guest.tap("Ann chugs").leaving():
        asked[0].continue_()
    assert len(entries(guest)) == 2


@pytest.mark.parametrize(
    ("button", "told"), [("^Undo", "Took back Bob’s 2nd place."), ("^Social", "Social! Everyone drank.")]
)
def test_a_double_tap_on_undo_or_social_counts_once(host, button, told):
    host.out("Ann", "Bob").saved().button(re.compile(button)).dblclick(delay=30)
    assert entries(host)[:-3] == [told]


def test_a_double_tap_on_a_referees_offer_counts_once_but_two_taps_on_a_drink_are_two(host):
    twice = "button => { button.click(); button.click() }"
    host.follow("Drinks").button("Add a drink for Ann").dblclick()
    host.open("/referee?top=8+8&play=8+8").button("Record the social").evaluate(twice)
    assert host.column("Drinks") == {"Ann": 3, "Bob": 1, "Cat": 1, "Dan": 1}


def test_a_double_tap_in_the_history_does_not_put_back_what_it_took(host):
    host.out("Ann").open("/history")
    double_tap(host, host.button("Take back"), lambda: expect(host.button("Put back")).to_be_visible())
    assert entries(host)[0].startswith("Took back")


def test_tapping_a_notice_closes_it_and_presses_nothing_under_it(new_phone):
    host = new_phone().hosting("A,B,C,D,E,F,G,H,I,J").out("A").saved().undo()
    double_tap(host, host.page.locator("#toast p"))
    expect(host.page.locator("#toast")).to_be_empty()
    assert len(entries(host)) == 3


def test_an_order_edited_while_the_table_changed_is_offered_not_forced(host, guest):
    guest.open("/pecking-order").put("Cat", "1st")
    host.play("Dan Cat Bob Ann").open("/players").page.get_by_label("Add a player").fill("Eve")
    host.page.get_by_label("This round").check()
    host.tap("Add").saved()
    guest.tap("Save the pecking order").shows("has changed meanwhile", "#held")
    assert [seat[:3] for seat in guest.tap("Use my order").open().seats()] == ["Cat", "Ann", "Bob", "Dan", "Eve"]


def test_every_setting_shows_its_choice_after_one_preset_and_then_another(host):
    host.open("/house-rules").page.locator("summary", has_text="Are there jokers?").click()
    host.page.get_by_role("radio", name="rank of their own").check()
    for preset in ("President", "87C Style", "Classic Scum"):
        expect(host.tap(preset).saved().button(preset)).to_have_attribute("aria-pressed", "true")
        assert host.page.locator("[type=radio]").evaluate_all("all => all.every(r => r.checked === r.defaultChecked)")


def test_a_slow_clear_counted_across_the_end_of_a_round_charges_the_player_that_it_names(host, guest):
    host.play("Ann Bob Cat Dan")
    guest.open("/give?cause=slow-clear").page.locator(".counter").click(click_count=3)
    with guest.page.expect_response(
        lambda reply: "slow-clear" in reply.url and re.search(r"clear: \W?Ann", reply.text())
    ):
        host.play("Bob Dan Cat Ann")
    guest.shows("Slow clear: Dan", "main").save("Record")
    assert guest.column("Drinks") == {"Ann": 0, "Bob": 0, "Cat": 0, "Dan": 3}


def test_a_form_finishes_though_another_tab_sent_it_too_and_later_typing_is_kept(guest, wifi):
    other_tab = guest.page.context.new_page()
    other_tab.goto(guest.night)
    wifi.delay = 0.2
    for name in ("Ann", "Bob", "Cat"):
        guest.open("/give?cause=chug").save(f"{name} chugs")
    box = guest.open("/players").page.get_by_label("Add a player")
    box.fill("Eve")
    guest.tap("Add")
    box.fill("Fay")
    guest.shows("Eve joined", "#toast")
    expect(box).to_have_value("Fay")
    assert len(entries(Handset(other_tab, guest.url).join(guest))) == 5


def test_arrivals_and_departures_move_no_finish_or_drink_button(new_phone):
    host = new_phone().hosting("A,B,C,D,E,F,G,H,I,J")
    guest = new_phone().join(host).out("A")
    before = [guest.button(name).bounding_box() for name in ("J is out", "Social")]
    host.open("/players").page.get_by_label("Add a player").fill("K")
    host.tap("Add").page.locator("summary", has_text="B").first.click()
    host.tap("Sit out")
    guest.shows("sitting out", "#ring").shows("K next round", ".bench")
    assert [guest.button(name).bounding_box() for name in ("J is out", "Social")] == before


def test_an_open_referee_follows_a_change_of_house_rules(host, guest):
    guest.open("/referee?top=5&play=5").shows("One 5 can go", "#verdict")
    host.open("/house-rules").tap("President")
    guest.shows("Not legal", "#verdict")


def test_playing_again_twice_from_one_night_opens_the_same_next_night(host):
    following = host.open("/more").save("End the night").save("Play again").page.url
    assert host.open().save("Play again").page.url == following
