"""Everyone can use it: axe-core, small screens, large text, the keyboard, no scripts, and a screen reader."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.tour import tour

SPILLS = "() => document.documentElement.scrollWidth > innerWidth"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_on_any_screen_and_nothing_scrolls_sideways_at_320_px(new_phone, theme):
    phone, faults = new_phone(size=(320, 640), color_scheme=theme, reduced_motion="reduce"), {}
    names = ["Ann", "Wolfeschlegelsteinhausenbergerdorff Sr.", "مريم عبد الله", "李明", "🎉"]
    for name in tour(phone, names):
        phone.page.evaluate("document.querySelectorAll('details').forEach(each => (each.name = '', each.open = true))")
        if phone.page.evaluate(SPILLS):
            faults[name, "scrolls sideways"] = True
        phone.page.set_viewport_size({"width": 320, "height": 6000})  # So that the tabs cover nothing.
        for violation in Axe().run(phone.page).response["violations"]:
            faults[name, violation["id"]] = [node["html"][:150] for node in violation["nodes"][:2]]
        phone.page.set_viewport_size({"width": 320, "height": 640})
    assert faults == {}


def assert_in_view_and_big_enough(phone, targets, how_many):
    boxes = [target.bounding_box() for target in targets.all()]
    tabs = phone.page.get_by_role("navigation").bounding_box()
    assert len(boxes) == how_many
    assert all(box["height"] >= 48 and box["y"] + box["height"] <= tabs["y"] for box in boxes)


def test_nine_players_and_all_their_drinks_fit_the_screen(new_phone):
    host = new_phone().start("A,B,C,D,E,F,G,H,I").play("A B C D E F G H I")
    assert_in_view_and_big_enough(host, host.page.locator(":is(#finish, #drink) :is(button, a)"), 22)


def test_ten_finish_buttons_fit_the_screen_and_are_big_enough(new_phone):
    host = new_phone().start("A,B,C,D,E,F,G,H,I,J").save("I’m A")
    assert_in_view_and_big_enough(host, host.page.get_by_role("button", name="is out"), 10)


def test_a_round_by_keyboard_alone_and_a_screen_reader_hears_each_thing_once(host):
    host.page.evaluate("""() => {
        window.heard = [];
        for (const region of document.querySelectorAll("[aria-live], [role=status], [role=alert]"))
            new MutationObserver(() => region.textContent && heard.push(region.textContent))
                .observe(region, {childList: true, subtree: true, characterData: true});
    }""")
    for name in ("Bob", "Cat", "Dan"):
        for _ in range(12):
            host.page.keyboard.press("Tab")
            if host.page.evaluate("document.activeElement.ariaLabel") == f"{name} is out":
                break
        host.page.keyboard.press("Enter")
        host.saved()
    assert host.is_at_round(2).page.evaluate("heard") == [
        "Bob went out 1st.",
        "Cat went out 2nd.",
        "Dan went out 3rd, ending round 1. Bob is President and Ann is Asshole.",
    ]


def test_a_round_at_twice_the_text_size(host):
    host.page.context.new_cdp_session(host.page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    expect(host.page.locator("body")).to_have_css("font-size", "32px")
    host.play("Dan Cat Bob Ann")
    assert not host.page.evaluate(SPILLS)
    for whole in (".news p", ".summary", "#undo button"):
        assert host.page.locator(whole).evaluate("box => box.scrollHeight - box.clientHeight") < 12, whole  # No line.


def test_sideways_the_verdict_stays_in_view_of_the_keys(new_phone):
    host = new_phone(size=(640, 360)).start().follow("Referee")
    for pad, rank in (("Top", "K"), ("Play", "Q")):
        host.tap(rank, within=host.page.get_by_role("group", name=pad))
    expect(host.page.get_by_role("heading", name="Not legal")).to_be_in_viewport(ratio=1)


def test_a_round_and_a_ruling_with_javascript_off(new_phone):
    host = new_phone(java_script_enabled=False).start()
    for name in ("Dan", "Cat", "Bob"):
        host.save(f"{name} is out")
    host.is_at_round(2).follow("Referee")
    for pad, rank in (("Top", "K"), ("Play", "Q")):
        host.save(rank, host.page.get_by_role("group", name=pad))
    assert "Not legal" in host.page.inner_text("#verdict")
