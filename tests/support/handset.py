"""A phone-sized browser, driven by the names that people and screen readers see."""

import io
import re
import secrets
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from scorekeeper.rules.settings import FIRST_PRESETS, PRESET_NAMES

from .wire import Wire

BOUNCE_MS = 650
ON_PURPOSE = "broken on purpose"  # The one script error that does not fail a test.
OPENS_A_SHEET = ".scripted [data-sheet]"
SWITCHES_MODE = ".scripted:has(#play) [data-mode]"
HURRY = """async () => {
    document.getAnimations().find((each) => each.id === "hold")?.finish();
    await new Promise(requestAnimationFrame);
    for (const each of document.getAnimations()) each.finish();
}"""
LINGER = """() => {
    const [animate, later] = [Element.prototype.animate, setTimeout];
    Element.prototype.animate = function (frames, how) {
        if (frames) window.glided = true;
        return animate.call(this, frames, how.id === "hold" ? {...how, duration: 1e6} : how);
    };
    window.setTimeout = (act, ms) => (act.name === "endMoment" ? 0 : later(act, ms));
}"""
UNCOVERED = """(element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [y + 2, y + height - 2].every((edge) => element.contains(document.elementFromPoint(x + width / 2, edge)));
}"""


def is_uncovered(locator):
    """On the screen from top to bottom, and not under the bar, the tabs or anything else."""
    return locator.evaluate(UNCOVERED)


def cards(phone, pad, ranks):
    return phone.tap(*ranks.split(), within=phone.page.get_by_role("group", name=pad, exact=True))


class Handset:
    def __init__(self, page, url):
        self.page, self.url, self.taps = page, url, 0

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, *names, within=None):
        for name in names:
            self.press(self.button(name, within))
        return self

    def press(self, control):
        """A deliberate tap. The pointer then goes away, so that the next one is never half of a double tap."""
        control.click()
        self.page.mouse.move(0, 0)
        self.taps += 1
        return self

    @contextmanager
    def leaving(self):
        """Waits for another screen, whether htmx swaps it in or the browser loads it."""
        self.page.evaluate("document.getElementById('screen').dataset.leftBehind = ''")
        yield
        self.page.locator("#screen:not([data-left-behind])").wait_for(state="attached")
        self.page.wait_for_load_state()

    def follow(self, name):
        """Some links slide a sheet over the table, or switch its mode, and the rest lead to another screen."""
        within = self.sheet if self.sheet.count() else self.page
        link = within.get_by_role("link", name=re.compile(f"^{re.escape(name)}")).first
        link.wait_for()
        if link.and_(self.page.locator(OPENS_A_SHEET)).count():
            self.page.evaluate("document.getElementById('sheet-title')?.removeAttribute('id')")
            self.press(link).page.locator("#sheet-title").wait_for()
        elif link.and_(self.page.locator(SWITCHES_MODE)).count():
            self.press(link)
        else:
            with self.leaving():
                self.press(link)
        return self

    @property
    def sheet(self):
        return self.page.get_by_role("dialog")

    def open(self, path=""):
        self.saved().page.goto(self.night + path)
        return self

    def jump(self, url):
        """Follow a link to any address. That is quicker than loading the page."""
        with self.saved().leaving():
            self.page.locator("#page a[href^='/']").first.evaluate("(a, url) => (a.href = url, a.click())", url)
        return self

    def save(self, name, within=None):
        """Tap a button that leads back to another screen."""
        with self.leaving():
            return self.tap(name, within=within)

    def start(self, players="Ann, Bob, Cat, Dan", preset="87C Style"):
        self.page.goto(self.url)
        self.page.get_by_role("textbox", name="Players").fill(players)
        if preset not in map(PRESET_NAMES.get, FIRST_PRESETS):
            self.page.get_by_text("More ways to play").click()
        self.page.get_by_role("radio", name=preset).check()
        self.night = self.save("Start the night").page.url
        return self

    def hosting(self, players="Ann, Bob, Cat, Dan", preset="87c"):
        """Where `start` leads, without drawing the home page on the way."""
        wire = Wire(urlsplit(self.url).port).start(players, preset)
        wire.connection.close()
        name, _, value = wire.cookie.partition("=")
        self.page.context.add_cookies([{"name": name, "value": value, "url": self.url, "httpOnly": True}])
        self.night = self.url + wire.night
        self.page.goto(self.night)
        return self

    def scan(self):
        picture = self.page.get_by_role("img", name="QR code").screenshot()
        return zxingcpp.read_barcode(Image.open(io.BytesIO(picture))).text

    def join(self, host, link="Join link"):
        invite = host.page.evaluate("url => fetch(url).then(reply => reply.text())", f"{host.night}/invite")
        self.page.goto(self.url + re.search(rf'(/join/\w+)" aria-label="{link}"', invite)[1])
        if self.page.url.endswith("/welcome"):
            self.page.goto(self.page.url.removesuffix("/welcome"))
        self.night = self.page.url.removesuffix("/board")
        return self

    def put(self, name, place):
        """On a screen that orders players, pick a place and tap who belongs there."""
        expect(self.tap(place).button(place)).to_have_attribute("aria-pressed", "true")
        self.tap(re.compile(f"^{name} (was|sits|ranks|went out) "))
        expect(self.button(place)).to_have_attribute("aria-pressed", "false")
        return self

    def out(self, *names):
        return self.tap(*(f"{name} is out" for name in names))

    def play(self, *rounds):
        """Each round is everyone in finishing order. The last name is not tapped."""
        for places in rounds:
            names, number = places.split(), int(self.page.locator("h1").inner_text().split()[1])
            self.out(*names[:-1])
            ended = time.monotonic()
            self.is_at_round(number + 1).page.wait_for_timeout(max(0, BOUNCE_MS - 1000 * (time.monotonic() - ended)))
            self.hurry()
        return self

    def lingering(self):
        """Holds and moments last until the test moves on, however slow this machine is."""
        self.page.evaluate(LINGER)
        return self

    def hurry(self):
        """Skip to the end of the hold and the glide that follow a round."""
        self.page.evaluate(HURRY)
        return self

    def drink(self, *names):
        """From the table to Drinks and back."""
        return self.follow("Drinks").tap(*(f"Add a drink for {name}" for name in names)).follow("Table")

    def seat(self, name):
        return self.page.locator(f'#play [data-name="{name}"]')

    def shows_total(self, name, total):
        expect(self.seat(name).locator("[data-total]")).to_have_text(str(total))
        return self

    def player(self, name):
        return self.seat(name).locator("button").get_attribute("value")

    def belongs_to(self, name):
        return self.open("/welcome").save(f"I’m {name}").open()

    def undo(self):
        return self.tap(re.compile("^Undo")).saved()

    def saved(self):
        self.page.wait_for_function("() => !Object.keys(localStorage).some(key => key.startsWith('tap '))")
        return self

    def leave_waiting(self, **fields):
        """Put a tap in storage exactly as a page of release 0.1.0 did."""
        night = urlsplit(self.night).path
        tap = {"id": secrets.token_hex(6), "url": night, "fields": list(fields.items())}
        self.page.evaluate(
            "([key, tap]) => localStorage.setItem(key, JSON.stringify({...tap, at: Date.now(), order: Date.now()}))",
            [f"tap {night} {tap['id']}", tap],
        )
        return self

    def is_live(self):
        self.page.locator("html.live").wait_for(state="attached")
        return self

    def is_at_round(self, number, **how):
        expect(self.page.get_by_role("heading", name=f"Round {number}", exact=True)).to_be_visible(**how)
        return self

    def shows(self, text, where="body", **how):
        expect(self.page.locator(where)).to_contain_text(text, **how)
        return self

    def shows_place(self, name, place, **how):
        seat = self.seat(name).and_(self.page.locator(f'[data-place="{place}"]' if place else ":not([data-place])"))
        expect(seat).to_be_visible(**how)
        return self

    def seats(self):
        seats = self.page.get_by_role("list", name="Seats").get_by_role("listitem")
        read = "all => all.map(seat => `${seat.dataset.name} ${seat.querySelector('small').textContent}`.trim())"
        return seats.evaluate_all(read)

    def table(self, name):
        rows = self.page.get_by_role("table", name=name).locator("tr").all()
        heads, *cells = (row.locator("th, td").all_inner_texts() for row in rows)
        return {row[heads.index("Player")]: dict(zip(heads, row, strict=True)) for row in cells}

    def column(self, name):
        return {player: int(row[name]) for player, row in self.open("/standings").table("Standings").items()}
