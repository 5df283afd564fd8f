"""The table is taken in at a glance: nothing to scroll to, nothing cut off, and nothing moving under a finger."""

import pytest
from playwright.sync_api import expect

from tests.support.fonts import each_font
from tests.support.handset import BOUNCE_MS, is_uncovered

NAMES = ["Christopher M", "Alexandra", "Tyler", "Dev", "Hannah", "Big Mike", "Wolfgang", "Christopher P"]
NAMES += [f"Guest {number}" for number in range(9, 31)]
# Whatever is too small to tap, lies on something else, or has text outside its own box.
FAULTS = """() => {
    const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.offsetWidth > 1);
    const box = (each) => each.getBoundingClientRect();
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const parts = shown(".prompt, .seat, .corner, .middle > *, .me, h1, #invite, #undo");
    return [
        ...shown("#play button, .actions a").filter((each) => box(each).height < 47.9),
        ...parts.filter((one) => parts.some((other) => other !== one && overlap(box(one), box(other)))),
        ...shown(".prompt, .seat > b, .middle, .corner, h1").filter((each) => each.scrollWidth > each.clientWidth + 1),
        ...shown(".seat small").filter((each) => box(each).bottom > box(each.parentElement).bottom + 1),
    ].map((each) => each.outerHTML.slice(0, 90));
}"""
SCROLLS = """() => ["html", ".felt"]
    .map((box) => document.querySelector(box))
    .some((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth)"""
BROKEN_WORDS = """(word) => [...document.querySelectorAll("#screen *")]
    .flatMap((each) => [...each.childNodes])
    .filter((node) => node.data?.includes(word))
    .filter((node) => {
        const range = new Range();
        range.setStart(node, node.data.indexOf(word));
        range.setEnd(node, node.data.indexOf(word) + word.length);
        return range.getClientRects().length > 1;
    }).length"""


def in_round_two(phone, players):
    """The fullest that the screen gets: titles, two swaps, a choice of deal and this phone's own line."""
    names = NAMES[:players]
    phone.hosting(",".join(names)).belongs_to(names[-1])
    return phone.tap("Lost track", f"{names[0]} was first", f"{names[-1]} was last").is_at_round(2).open()


@pytest.mark.parametrize(
    ("players", "size"), [(3, (320, 480)), (8, (375, 550)), (10, (390, 664)), (8, (320, 568)), (8, (667, 331))]
)
def test_everything_is_in_view_with_no_scroll(new_phone, players, size):
    host = in_round_two(new_phone(size=size), players)
    for font in each_font(host.page):
        for mode in ("Drinks", "Table"):
            host.follow(mode)
            assert host.page.evaluate(FAULTS) == [] and not host.page.evaluate(SCROLLS), (font, mode)
    before = host.page.get_by_role("region", name="Before this round")
    expect(before).to_contain_text(f"{NAMES[players - 1]} gives Christopher M their best")
    expect(host.page.get_by_text("leads")).to_be_in_viewport(ratio=1)


def test_thirty_players_each_have_a_whole_seat_and_a_name_of_their_own(new_phone):
    host = in_round_two(new_phone(size=(320, 568)), 30)
    for font in each_font(host.page):
        assert host.page.evaluate(FAULTS) == [], font
    names = host.page.locator(".seat > b").evaluate_all("all => all.map(name => name.dataset.short ?? name.innerText)")
    assert len(set(names)) == 30
    host.page.wait_for_timeout(BOUNCE_MS)
    host.out("Guest 16").shows_place("Guest 16", 1)


@pytest.mark.parametrize("doing", ["dealing", "counting drinks", "playing already"])
def test_a_table_that_scrolls_goes_back_to_the_top_after_the_hold_only_for_the_deal(new_phone, doing):
    host = new_phone(size=(375, 550), reduced_motion="reduce").hosting(",".join(NAMES[:20])).lingering()
    host.tap("Lost track", "Guest 12 was first", "Guest 11 was last").is_at_round(2)
    if doing == "counting drinks":
        host.follow("Drinks")
    if doing == "playing already":
        host.saved().page.wait_for_timeout(BOUNCE_MS)
        new_phone().join(host).out("Dev")
        expect(host.page.locator("#play")).to_have_attribute("data-phase", "play")
    host.seat("Guest 11").scroll_into_view_if_needed()
    scrolled = host.saved().page.evaluate("scrollY")
    assert scrolled > 0
    assert host.hurry().page.evaluate("scrollY") == (0 if doing == "dealing" else scrolled)


def boxes(phone):
    return {name: phone.seat(name).bounding_box() for name in ("Ann", "Bob", "Cat", "Dan")}


def test_seats_keep_still_through_a_round_and_its_hold_and_then_take_their_new_chairs(new_phone, host):
    guest = new_phone(reduced_motion="no-preference").join(host).is_live()
    before = boxes(guest)
    guest.lingering()
    host.out("Cat", "Ann", "Dan")
    guest.is_at_round(2).shows("Cat is President", ".moment").shows("Bob, hat on", ".moment").shows_place("Bob", 4)
    assert boxes(guest) == before
    guest.seat("Bob").click(force=True)
    guest.shows("Yes, Bob was 4th", "#toast").hurry().shows_place("Bob", "")
    assert boxes(guest) == {"Cat": before["Ann"], "Ann": before["Bob"], "Dan": before["Cat"], "Bob": before["Dan"]}
    assert guest.page.evaluate("glided")


def test_with_reduced_motion_a_moment_still_shows_and_nothing_glides(new_phone):
    host = new_phone(reduced_motion="reduce").hosting().out("Cat", "Ann", "Dan").shows("Cat is President", ".moment")
    expect(host.button("Bob is out")).to_be_enabled()
    assert host.page.evaluate("document.getAnimations().length") == 0


def test_a_table_that_stays_put_stays_put_on_the_screen(new_phone):
    host = new_phone().hosting(preset="classic")
    before = boxes(host)
    host.play("Cat Ann Dan Bob").tap("We stay put").saved().hurry()
    assert boxes(host) == before
    assert host.seats() == ["Cat President", "Dan Vice Asshole", "Ann Vice President", "Bob Asshole"]


def test_a_social_a_new_rule_and_a_whole_ruling_reach_a_phone_on_any_screen(host, guest):
    guest.page.set_viewport_size({"width": 320, "height": 480})
    guest.follow("Standings").is_live().lingering()
    host.tap("Social")
    guest.shows("Social!", ".moment").follow("Table")
    host.leave_waiting(do="MakeRule", maker=host.player("Ann"), text="No pointing", anyway="1").page.reload()
    guest.shows("Ann’s new rule No pointing", ".moment")
    host.open("/referee?top=5+5&play=4+4").tap("Show the table")
    expect(guest.page.locator(".moment.ruling span")).to_be_in_viewport(ratio=1)
    ruling = guest.page.locator(".moment.ruling span").inner_text()
    guest.follow("Ruling").shows(ruling, "#sheet").follow("See why").shows("Not legal", "#verdict")


def test_sound_and_vibration_are_off_until_asked_for_and_then_remembered(host):
    listen = "window.cues = []; navigator.vibrate = () => cues.push('buzz');"
    listen += "OscillatorNode.prototype.start = () => cues.push('note'); OscillatorNode.prototype.stop = () => {};"
    host.page.add_init_script(listen)
    host.open().tap("Social").shows("Social!", "#moment")
    assert host.page.evaluate("cues") == []
    host.follow("Details").tap("Sound", "Vibration").open().tap("Social").saved().shows("Social!", "#moment")
    assert set(host.page.evaluate("cues")) == {"note", "buzz"}


@pytest.mark.parametrize("players", [8, 9, 14])
def test_a_rule_that_is_owed_is_asked_for_in_view_at_any_size_of_table(new_phone, players):
    host = in_round_two(new_phone(size=(375, 550)), players)
    for number in (3, 4):
        host.tap("Lost track", f"{NAMES[0]} was first", f"{NAMES[1]} was last").is_at_round(number).open()
    assert is_uncovered(host.page.get_by_role("link", name="make your rule"))
    assert host.page.evaluate(FAULTS) == []


def test_sideways_the_qr_code_and_the_slow_clear_fit_and_an_ended_night_has_the_whole_width(new_phone):
    host = in_round_two(new_phone(size=(667, 331)), 4)
    assert is_uncovered(host.follow("Invite").page.get_by_role("img", name="QR code"))
    assert is_uncovered(host.open("/give?cause=slow-clear").button("Record"))
    host.follow("More").save("End the night").follow("Table")
    assert host.button("Play again").bounding_box()["width"] > 500


def test_at_320_px_an_ordinary_name_is_not_broken_in_two(new_phone):
    host = in_round_two(new_phone(size=(320, 568)), 14)  # Shared places give points with fractions.
    for path in ("/standings", "/give?cause=order", "/give?cause=chug"):
        assert host.open(path).page.evaluate(BROKEN_WORDS, "Christopher") == 0, path


@pytest.mark.parametrize("size", [(320, 480), (667, 331)])
def test_at_a_small_table_we_stay_put_has_room(new_phone, size):
    host = new_phone(size=size).hosting("Ann, Bob, Cat", "standard").play("Cat Bob Ann").open()
    assert is_uncovered(host.button("We stay put")) and host.page.evaluate(FAULTS) == []


def test_a_longer_own_line_moves_no_seat_while_they_hold(host):
    before = boxes(host.belongs_to("Dan").lingering())
    host.out("Cat", "Ann", "Bob").shows("Give Cat your best card", ".me")
    assert boxes(host) == before
