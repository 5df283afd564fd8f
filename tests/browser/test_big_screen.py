"""The big screen plays each moment, fills any TV in any font, and carries on where the app's script cannot."""

import pytest
from playwright.sync_api import expect

from tests.support.fonts import each_font
from tests.support.handset import ON_PURPOSE
from tests.support.recorder import Recorder
from tests.support.wire import found

NAMES = ["Christopher M", "Wolfgang W", "王小明王小明王小明", "عبد الرحمن", "W" * 40, "Big Mike", "Dev", "Priya"]
NAMES += [f"Bartholomew {number}" for number in range(9, 31)]
# Whatever spills out of its box or off the screen, lies on something else, or is too small for a sofa.
FAULTS = """(smallest) => {
    dispatchEvent(new Event("resize"));
    document.getAnimations().forEach((each) => each.cancel());
    const all = (selector) => [...document.querySelectorAll(selector)];
    const box = (each) => each.getBoundingClientRect();
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const covered = (parts) => parts.filter((one) => parts.some((two) => two !== one && overlap(box(one), box(two))));
    const boxes = all("#board .fit, #board .tight, #stage .fit, .qr, html");
    return [
        ...boxes.filter((each) => each.scrollHeight > each.clientHeight || each.scrollWidth > each.clientWidth),
        ...boxes.filter((each) => box(each).bottom > innerHeight + 1 || box(each).right > innerWidth + 1),
        ...covered(all("h1, #board .fit")),
        ...covered(all(".oval li, .centre > *")),
        ...covered(all(".oval li b, .oval .badge")),
        ...covered(all(".oval li b, .oval li .icon")),
        ...boxes.filter((each) => each.matches(".fit"))
            .filter((each) => parseFloat(getComputedStyle(each).fontSize) < smallest * innerHeight / 1080),
    ].map((each) => `${each.outerHTML.slice(0, 90)} at ${getComputedStyle(each).fontSize}`);
}"""
SIZES = "[...document.querySelectorAll('#board .fit')].map((box) => getComputedStyle(box).fontSize)"
HOLD_SCENES = """() => {
    const later = setTimeout;
    window.setTimeout = (act, ms) => (act.name === "endScene" ? ((window.endScene = act), 0) : later(act, ms));
}"""


def watching(new_phone, recorder, url=None, size=(1920, 1080), **options):
    tv = new_phone(url, size=size, **options)
    tv.page.goto(f"{tv.url}/join/{recorder.code('Watch link')}")
    tv.is_at_round(1).page.evaluate(HOLD_SCENES)
    return tv


def plays(tv, text):
    tv.shows(text, "#stage")
    assert tv.page.evaluate(FAULTS, 15) == [], text
    assert tv.page.locator("#stage .headline").bounding_box()["height"] > 30, text
    tv.page.evaluate("endScene()")


def fits(tv, smallest):
    for font in each_font(tv.page):
        assert tv.page.evaluate(FAULTS, smallest) == [], font


@pytest.mark.parametrize(
    ("players", "size", "smallest"),
    [(3, (3840, 2160), 24), (8, (1920, 1080), 18), (16, (1280, 720), 16), (30, (1280, 720), 15)],
)
def test_nothing_is_cut_off_or_covered_from_the_lobby_to_the_end(new_phone, server, players, size, smallest):
    names = NAMES[:players]
    host = Recorder(server.port).seat(names)
    tv = watching(new_phone, host, size=size)
    host.show_the_code()
    fits(tv.shows("Scan to join"), smallest)
    assert tv.page.locator(".qr").bounding_box()["height"] > size[1] / 2
    tv.page.goto("about:blank")  # So that it need not draw every tap.
    host.play(names[::2] + names[1::2]).make_rule(names[0], "No first names, and no pointing at anybody")
    host.do("ShowRuling", question="top=5+5&play=4+4")
    tv.page.goto(f"{tv.url}{host.night}/board")
    fits(tv.shows("Latest ruling").shows("wears the hat", ".now"), smallest)
    host.out(names[1])
    as_updated = tv.shows("Still holding cards").page.evaluate(SIZES)
    tv.page.evaluate("dispatchEvent(new Event('resize'))")
    assert tv.page.evaluate(SIZES) == as_updated, "a remembered size is out of date"
    fits(tv, smallest)
    host.do("End", sure=1)
    fits(tv.shows("Asshole of the night"), smallest)


def test_each_moment_plays_large_and_in_turn(new_phone, server):
    names = ["Ann", "Bob", "Cat"]
    host = Recorder(server.port).seat(names)
    host.do("ChangeSettings", changes="finish=2-rounds")
    tv = watching(new_phone, host, reduced_motion="no-preference")
    host.out("Ann")
    plays(tv, "Ann went out 1st")
    host.out("Bob")
    plays(tv, "Ann is President")
    host.call("social").call("waterfall").make_rule("Ann", "W" * 280).do("ShowRuling", question="top=5+5&play=4+4")
    for text in ("Everyone drinks", "Waterfall!", "Ann’s new rule", "Ruling"):
        plays(tv, text)
    host.play(names)
    for text in ("Ann is President", "2 in a row", "Ann wins, with 4 points"):
        plays(tv, text)
    expect(tv.page.locator("#stage")).to_have_count(0)
    tv.page.reload()
    expect(tv.is_live().page.locator("#stage")).to_have_count(0)


def test_a_scene_is_still_with_reduced_motion_and_ends_when_it_is_taken_back(new_phone, server):
    host = Recorder(server.port).seat(NAMES[:3])
    tv = watching(new_phone, host, reduced_motion="reduce")
    host.call("social")
    assert tv.shows("Social!", "#stage").page.evaluate("document.getAnimations().length") == 0
    host.do("Undo", action=dict(host.undo)["action"])
    expect(tv.page.locator("#stage")).to_have_count(0)


def test_a_tv_that_cannot_run_the_app_follows_the_night_and_says_when_it_cannot(new_phone, server):
    host = Recorder(server.port).seat(["Ann", "Bob", "Cat"])
    tv = new_phone(size=(1920, 1080))
    tv.page.route("**/app.js*", lambda route: route.abort())
    tv.page.goto(f"{tv.url}/join/{host.code('Watch link')}")
    tv.page.route("**/board", lambda route: route.abort())
    assert tv.shows("Not connected", "#link").page.locator("#link").bounding_box()["height"] > 60
    host.out("Ann", "Bob")
    tv.page.unroute("**/board")
    tv.is_at_round(2).shows("Ann is President", "#stage")
    expect(tv.page.locator("#link")).to_be_empty()


def test_the_screen_loads_itself_again_only_after_a_script_error(new_phone, server):
    tv = watching(new_phone, Recorder(server.port).seat(NAMES[:3])).is_live()
    asked = []
    tv.page.on("request", lambda request: request.url.endswith("/board") and asked.append(request.url))
    tv.page.wait_for_timeout(2200)
    assert asked == []
    with tv.page.expect_request("**/n/*/board"):
        tv.page.evaluate(f"setTimeout(() => Promise.reject(new Error('{ON_PURPOSE}')))")


def test_the_big_screen_plays_when_a_link_leads_to_it(host):
    host.follow("More").follow("Big screen").page.wait_for_selector(".oval[style]")
    with host.page.context.new_page() as table:
        table.goto(host.night)
        table.get_by_role("button", name="Ann is out").click()
        host.shows("Ann went out 1st", "#stage")


@pytest.mark.parametrize("runs_the_app", [True, False])
def test_a_tv_on_the_standing_link_waits_for_a_night_and_follows_into_the_next(new_phone, server, runs_the_app):
    host = Recorder(server.port).seat(["Ann", "Bob", "Cat"]).do("End", sure=1)
    crew = found(r"(/c/\w+)", host.get("/"))
    host.post(f"{crew}/invitation", do="make")
    link = found(r'(/join/\w+)" aria-label="Screen link', host.get(f"{crew}/invitation"))
    tv = new_phone(size=(1280, 720))
    if not runs_the_app:
        tv.page.route("**/app.js*", lambda route: route.abort())
    tv.page.goto(tv.url + link)
    tv.shows("No night is running")
    for winner, second in (("Ann", "Bob"), ("Cat", "Ann")):
        host.night = host.post(f"{crew}/again", same=host.night.removeprefix("/n/"))
        tv.page.wait_for_url(f"**{host.night}/board")
        host.out(winner, second)
        tv.shows(f"{winner} is President", "#stage")
        host.do("End", sure=1)
        tv.shows(winner, ".billing.crown")
