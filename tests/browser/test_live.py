"""Every phone is current, whatever the network does. The time limits here are the product's promises, with slack."""

import pytest
from playwright.sync_api import expect

from tests.support.servers import wait_until

SOON = {"timeout": 3000}
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
AWAKE_ONLY_ON_A_TAP = """WakeLock.prototype.request = async (kind) => {
    if (window.event?.type !== "click") throw new DOMException("As in WebKit", "NotAllowedError");
    window.awake = kind;
}"""
BOXES = "[...document.querySelectorAll('main button')].slice(0, 9).map(b => JSON.stringify(b.getBoundingClientRect()))"


def test_a_change_shows_without_a_reload_and_moves_no_button_or_focus(host, guest):
    guest.page.evaluate("window.notReloaded = true")
    guest.button("Dan is out").focus()
    before = guest.page.evaluate(BOXES.replace("main", "#ring"))
    host.tap("Social").play("Ann Bob Cat Dan").out("Bob")
    guest.is_at_round(2).hurry().shows_place("Bob", 1)
    assert guest.page.evaluate(BOXES.replace("main", "#ring")) == before
    assert guest.page.evaluate("window.notReloaded")
    expect(guest.button("Dan is out")).to_be_focused()


def test_a_half_typed_form_an_open_referee_and_the_history_are_left_alone(host, guest):
    guest.open("/players").page.locator("summary", has_text="Bob").click()
    guest.page.get_by_label("Add a player").fill("Half a na")
    host.play("Dan Bob Cat Ann")
    guest.shows("Dan President", "main")
    expect(guest.page.get_by_label("Add a player")).to_have_value("Half a na")
    expect(guest.button("Sit out")).to_be_visible()
    guest.open("/referee?top=K&play=A")
    host.play("Bob Dan Cat Ann")
    guest.shows("Bob is President", "#spoken").shows("One ace can go on one king", "#verdict")
    before = guest.open("/history").page.evaluate(BOXES)
    host.out("Cat")
    assert guest.shows("1 newer. Cat went out 1st.", "main").page.evaluate(BOXES) == before


def test_a_round_ending_moves_nothing_in_the_list_of_past_rounds(host, guest):
    host.play("Ann Bob Cat Dan")
    correct = guest.open("/rounds").page.get_by_role("link", name="Correct round 1")
    before = correct.bounding_box()
    host.play("Bob Dan Cat Ann")
    guest.shows("1 newer", "main")
    assert correct.bounding_box() == before
    guest.follow("1 newer").shows("Round 2 1 Bob 2 Dan 3 Cat 4 Ann", "main")


def test_standings_follow_the_game(host, guest):
    guest.open("/standings")
    host.play("Dan Bob Cat Ann")
    guest.shows("Dan", ".leader")


def test_a_phone_that_slept_is_current_on_waking(host, guest):
    guest.page.evaluate(HIDE, True)
    host.out("Ann").saved()
    guest.shows_place("Ann", "").page.evaluate(HIDE, False)
    guest.shows_place("Ann", 1, **SOON)


@pytest.mark.parametrize("trouble", ["offline", "502", "restart"])
def test_a_phone_says_that_it_is_not_connected_and_is_current_soon_after(host, guest, wifi, server, trouble):
    if trouble == "restart":
        server.kill()
    wifi.mode = "502" if trouble != "offline" else "up"
    guest.page.context.set_offline(trouble == "offline")
    wifi.cut() if trouble != "offline" else None
    guest.shows("Not connected", "#link")
    if trouble == "restart":
        server.start()
    host.out("Ann").saved()
    wifi.mode = "up"
    guest.page.context.set_offline(False)
    guest.shows_place("Ann", 1, **SOON)
    expect(guest.page.locator("#link")).to_be_empty()


def test_a_silent_drop_is_noticed_within_twenty_seconds(host, guest, wifi):
    guest.page.clock.install()
    guest.open().is_live()
    wifi.mode = "silent"
    host.out("Ann").saved()
    wait_until(lambda: wifi.swallowed)
    wifi.mode = "up"
    guest.shows_place("Ann", "").page.clock.fast_forward(17_000)
    guest.shows_place("Ann", 1, **SOON)


def test_deleting_a_night_takes_the_host_home_and_tells_the_other_phones(new_phone, wifi, server):
    host = new_phone(wifi.url).start()
    guest = new_phone().join(host)
    host.press(host.open("/more").is_live().page.get_by_text("Delete this night"))
    wifi.delay = 0.2  # So the host's own stream hears of it while the form is still on its way.
    assert host.save("Delete it for good").page.url == f"{wifi.url}/"
    guest.shows("Not here", "h1")
    expect(guest.page.get_by_role("textbox", name="Join code")).to_be_visible()


def test_a_tap_asks_to_stay_awake_and_can_go_on_the_home_screen(new_phone, server):
    phone = new_phone(f"http://127.0.0.1:{server.port}")
    phone.page.add_init_script(AWAKE_ONLY_ON_A_TAP)
    assert phone.start().out("Ann").page.evaluate("window.awake") == "screen"
    manifest = phone.page.context.new_cdp_session(phone.page).send("Page.getAppManifest")
    assert manifest["errors"] == [] and '"standalone"' in manifest["data"]
