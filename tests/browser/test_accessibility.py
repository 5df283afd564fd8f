"""Everyone can use it: axe-core, small screens, large text, the keyboard, no scripts, and a screen reader."""

import pytest
from playwright.sync_api import expect

from scorekeeper.config import ROOT
from tests.support.handset import is_uncovered
from tests.support.tour import tour

AXE = ROOT / ".js/node_modules/axe-core/axe.min.js"
SPILLS = "() => document.documentElement.scrollWidth > innerWidth"
# Only colours differ between the themes, so the dark one is checked for those alone.
RULES = {
    "light": {"rules": {"label-content-name-mismatch": {"enabled": True}}},
    "dark": {"runOnly": ["color-contrast", "link-in-text-block"]},
}
RUN_AXE = "async options => (await axe.run({...options, resultTypes: ['violations']})).violations"


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is missing. scripts/check-js installs it.")
def test_axe_finds_nothing_on_any_screen_in_either_theme_and_nothing_scrolls_sideways_at_320_px(new_phone):
    phone, faults = new_phone(size=(320, 6000), reduced_motion="reduce"), {}  # So tall that the tabs cover nothing.
    names = ["Ann", "Wolfeschlegelsteinhausenbergerdorff Sr.", "مريم عبد الله", "李明", "🎉"]
    for name in tour(phone, names):
        phone.page.evaluate("document.querySelectorAll('details').forEach(each => (each.name = '', each.open = true))")
        if phone.page.evaluate(SPILLS):
            faults[name, "scrolls sideways"] = True
        if not phone.page.evaluate("'axe' in window"):
            phone.page.evaluate(AXE.read_text(encoding="utf-8"))
        for theme, options in RULES.items():
            phone.page.emulate_media(color_scheme=theme)
            for violation in phone.page.evaluate(RUN_AXE, options):
                faults[name, theme, violation["id"]] = [node["html"][:150] for node in violation["nodes"][:2]]
    assert faults == {}


def test_nothing_is_left_under_a_notch_or_the_home_bar(host):
    insets = {"top": 40, "bottom": 34, "left": 30, "right": 30}
    host.page.context.new_cdp_session(host.page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    host.open("/house-rules").page.get_by_text("Are there jokers?").first.click()
    save = host.button("Save the house rules").bounding_box()
    tabs = host.page.get_by_role("navigation").bounding_box()
    title = host.page.locator("h1").bounding_box()
    assert save["y"] + save["height"] <= tabs["y"]
    assert save["x"] >= 30 and title["x"] >= 30 and title["y"] >= 40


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
    for whole in (".prompt", ".seat.hat", "#undo button"):
        assert host.page.locator(whole).evaluate("box => box.scrollHeight - box.clientHeight") < 12, whole  # No line.


@pytest.mark.parametrize("size", [(640, 360), (375, 550), (320, 500)])
def test_the_verdict_stays_in_view_of_the_keys(new_phone, size):
    host = new_phone(size=size).hosting().follow("Referee")
    for pad, rank in (("Top", "K"), ("Play", "Q")):
        host.tap(rank, within=host.page.get_by_role("group", name=pad))
    assert is_uncovered(host.page.get_by_role("heading", name="Not legal"))


def test_a_round_and_a_ruling_with_javascript_off(new_phone):
    host = new_phone(java_script_enabled=False).start()
    for name in ("Dan", "Cat", "Bob"):
        host.save(f"{name} is out")
    host.is_at_round(2).follow("Referee")
    for pad, rank in (("Top", "K"), ("Play", "Q")):
        host.save(rank, host.page.get_by_role("group", name=pad))
    assert "Not legal" in host.page.inner_text("#verdict")
