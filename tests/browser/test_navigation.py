"""Moving between screens with htmx, and the plain forms that take over when the scripts cannot."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.handset import ON_PURPOSE

COUNT_STREAMS = """
    window.streams = [];
    window.EventSource = class extends EventSource { constructor(url) { super(url); streams.push(this) } };
"""
# The error is raised by the browser inside the page's own script, as when an API is missing.
BREAK_TAPS = f"() => {{ crypto.getRandomValues = document.querySelector.bind(document, '{ON_PURPOSE}!') }}"
OPEN_STREAMS = "streams.filter(each => each.readyState !== EventSource.CLOSED).length"


def test_a_first_visit_and_a_repeat_visit_to_the_table_are_small(new_phone, wifi):
    host = new_phone().start("Ann,Bob,Cat,Dan,Eve,Flo,Gus,Hal")
    table = host.night.replace(host.url, wifi.url)  # The same cookie, and nothing cached.
    for most_bytes, most_requests in ((45_000, 6), (10_000, 2)):
        host.page.goto("about:blank")
        wifi.requests = wifi.bytes_down = 0
        host.page.goto(table)
        host.is_live()
        assert wifi.bytes_down <= most_bytes and wifi.requests <= most_requests
    host.follow("Standings").page.wait_for_function("() => document.getElementById('later-styles').sheet")


@pytest.mark.parametrize("script", ["", "delete window.navigation"], ids=["with the Navigation API", "without it"])
def test_a_screen_is_one_request_with_its_own_address_title_focus_and_back(new_phone, script):
    host, asked = new_phone(), []
    host.page.add_init_script(COUNT_STREAMS + script)
    host.start().follow("More").page.evaluate("window.notReloaded = true; scrollTo(0, 9999)")
    host.is_live().page.on("request", lambda request: "/stream/" in request.url or asked.append(request.url))
    host.follow("Rulebook")
    assert asked == [host.page.url] == [f"{host.night}/rulebook"]
    expect(host.page).to_have_title("Rulebook · Scorekeeper")
    expect(host.page.locator("h1")).to_be_focused()
    assert host.page.evaluate("scrollY") == 0
    host.follow("Table").follow("Table")
    for title in ("Rulebook", "More"):
        with host.leaving():
            host.page.go_back()
        expect(host.page).to_have_title(f"{title} · Scorekeeper")
    assert host.is_live().page.evaluate(f"[notReloaded, {OPEN_STREAMS}]") == [True, 1]
    assert host.follow("Home").page.evaluate(OPEN_STREAMS) == 0


@pytest.mark.parametrize("trouble", ["offline", "502"])
def test_with_no_server_no_link_form_or_back_leaves_the_table(guest, wifi, trouble):
    guest.follow("More").follow("Table")
    wifi.mode = "502"
    guest.page.context.set_offline(trouble == "offline")
    referee, details = (guest.page.get_by_role("link", name=name) for name in ("Referee", "Details"))
    for leave in (lambda: guest.press(referee), lambda: guest.press(details), lambda: guest.page.go_back()):
        leave()
        guest.shows("needs the connection", "#toast").page.locator("#toast .notice").evaluate("box => box.remove()")
        expect(guest.page).to_have_url(guest.night)
    guest.out("Ann").shows_place("Ann", 1)


@pytest.mark.parametrize(("link", "path"), [("Standings", "/standings"), ("Drinks", "/drinks")])
def test_a_slow_back_gives_way_to_a_later_tap(host, link, path):
    host.follow("More").follow("Table").page.route("**/more", lambda never_answered: None)
    with host.page.expect_request("**/more"):
        host.page.go_back()
    with host.page.expect_event("requestfailed", lambda request: request.url.endswith("/more"), timeout=5000):
        host.follow(link)
    expect(host.page).to_have_url(host.night + path)
    expect(host.page.locator("#toast")).to_be_empty()


def test_a_refused_plain_form_keeps_its_address_and_what_was_typed(new_phone):
    phone = new_phone()
    phone.page.goto(phone.url)
    phone.page.get_by_role("textbox", name="Join code").fill("WRONG")
    phone.save("Join").shows("No night has that code")
    assert phone.page.url == f"{phone.url}/"
    expect(phone.page.get_by_role("textbox", name="Join code")).to_have_value("WRONG")


def test_a_page_from_before_an_upgrade_loads_the_new_scripts(host):
    host.page.route("**/more", lambda route: route.fulfill(body='<div id="page" data-version="new"></div>'), times=1)
    with host.page.expect_event("load"):
        host.page.get_by_role("link", name="More").click()
    expect(host.button("End the night")).to_be_visible()


def test_quick_keys_take_one_answer_and_the_table_is_shown_the_last_verdict(host, guest):
    guest.open("/referee?top=8&play=9")
    held = []
    guest.page.route("**/referee?*", lambda route: held.append(route))
    for pad, rank in (("Top", "8"), ("Play", "9")):
        guest.tap(rank, within=guest.page.get_by_role("group", name=pad))
    expect(guest.page.get_by_role("group", name="Top").locator(".card")).to_have_count(2)
    guest.tap("Show the table")
    held[-1].continue_()
    guest.page.unroute("**/referee?*")
    host.shows(re.compile("two 9s can go on two 8s", re.IGNORECASE), "#moment")


def test_without_a_submitter_as_on_ios_15_a_tap_is_still_its_buttons(new_phone):
    host = new_phone()
    host.page.add_init_script("delete SubmitEvent.prototype.submitter")
    host.start().out("Cat").saved().shows_place("Cat", 1).belongs_to("Dan").shows("Dan, you’re", ".me")


def test_after_a_script_error_a_pushed_screens_forms_are_sent_as_plain_forms(host, guest):
    host.out("Ann")
    guest.shows_place("Ann", 1).page.evaluate(BREAK_TAPS)
    with guest.page.expect_event("load"):
        guest.out("Bob")
    host.shows_place("Bob", 2)


def test_a_browser_that_cannot_read_the_scripts_records_with_plain_forms(new_phone):
    host = new_phone()
    host.page.route("**/app.js?*", lambda route: route.abort())
    host.start().save("Bob is out").shows_place("Bob", 1)
