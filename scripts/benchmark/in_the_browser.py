"""What a phone downloads, and how soon a slow one on a slow link shows what was tapped."""

from contextlib import closing
from random import Random
from statistics import median
from typing import Any

from playwright.sync_api import Page, sync_playwright

from tests.support.bad_wifi import BadWifi
from tests.support.servers import BROWSER_FLAGS, Server, find_chromium

from .inputs import USUAL, made_up, shelf_of
from .timing import figure, heading, p95

ROUNDS = 5
FRAME_MS = 1000 / 60
ROUND_TRIP_MS = 400
SCREENS = {"Standings": "table", "Referee": "#verdict", "More": ".menu", "Table": "#ring"}
# From the next click until the first frame for which `isShown` holds has been produced. The urgent task runs straight
# after that frame, ahead of the timer that sends a tap.
WATCH_CLICK = """() => {
    window.took = null;
    addEventListener("click", ({ target }) => {
        const start = performance.now();
        const was = { text: target.parentElement.textContent, verdict: window.verdict?.textContent };
        const note = () => (took = performance.now() - start);
        const look = () => (%s) ? scheduler.postTask(note, { priority: "user-blocking" }) : requestAnimationFrame(look);
        requestAnimationFrame(look);
    }, { capture: true, once: true });
}"""
WATCH_SHIFTS = """() => {
    window.shift = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((each) => (shift += each.value)))
        .observe({type: "layout-shift"});
}"""
# The share of a glide's frames that the page did not produce.
WATCH_GLIDES = """() => {
    window.dropped = [];
    const animate = Element.prototype.animate;
    let isGliding = false;
    Element.prototype.animate = function (frames, timing) {
        if (frames?.transform && !isGliding) {
            isGliding = true;
            let [start, drawn] = [0, 0];
            const count = (now) => {
                start ||= now;
                if (now - start < timing.duration) return drawn++, requestAnimationFrame(count);
                dropped.push(1 - drawn / Math.round((now - start) * 0.06));
                isGliding = false;
            };
            requestAnimationFrame(count);
        }
        return animate.call(this, frames, timing);
    };
}"""


def in_the_browser(server: Server, random: Random) -> None:
    heading("In Chromium, usual night")
    with shelf_of(server, "") as shelf:
        code = shelf.store(made_up(random, USUAL))[0]
    with server, sync_playwright() as playwright, closing(BadWifi(server.port)) as wifi:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=BROWSER_FLAGS)
        page = browser.new_page(viewport={"width": 360, "height": 640})
        page.goto(f"{server.url}/join/{code}")  # Not through the relay, so its address has nothing cached.
        _visits(page, wifi, page.url.removesuffix("/welcome").replace(server.url, wifi.url))
        heading(f"The same, with 4x CPU throttling and {ROUND_TRIP_MS} ms of delay")
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        wifi.delay = ROUND_TRIP_MS / 2000
        _taps(page)
        _drinks(page, wifi)
        _other_screens(page)


def _visits(page: Page, wifi: BadWifi, table: str) -> None:
    asked = []
    page.goto("about:blank")
    page.on("request", lambda request: asked.append(request.url))
    for visit, most_bytes, most_requests in (("first visit", 45, 6), ("repeat visit", None, 2)):
        page.goto("about:blank")
        wifi.requests = wifi.bytes_down = 0
        page.goto(table)
        page.wait_for_timeout(1000)
        figure(f"{visit} to the table page, headers and stream included", wifi.bytes_down / 1000, "KB", most_bytes)
        figure(visit, wifi.requests, "requests", most_requests)
    figure("requests to other hosts", sum(not url.startswith(wifi.url) for url in asked), "", 0)


def _click(page: Page, selector: str, is_shown: str, then_wait: int = 1200) -> float:
    """Milliseconds until it shows. A locator's own click would run a script in the page meanwhile."""
    box: Any = page.locator(selector).first.bounding_box()
    page.evaluate(WATCH_CLICK % is_shown)
    page.wait_for_timeout(100)
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_timeout(then_wait)
    return float(page.wait_for_function("() => took", polling=200).json_value())


def _frames(what: str, ms: list[float]) -> None:
    figure(f"{what}, median of {len(ms)}", median(ms) / FRAME_MS, "frames")
    figure(f"{what}, p95", p95(ms) / FRAME_MS, "frames", 2)


def _taps(page: Page) -> None:
    page.evaluate(WATCH_SHIFTS)
    page.evaluate(WATCH_GLIDES)
    ms, players, shift = [], page.locator("#ring .seat").count(), None
    last_live = "#ring .seat:not([data-place]) >> nth=-1"  # So that everybody moves.
    for _ in range(ROUNDS):
        ms += [_click(page, last_live, "target.closest('.seat').dataset.place") for _ in range(players - 2)]
        shift = page.evaluate("shift") if shift is None else shift
        ms.append(_click(page, last_live, "target.closest('.seat').dataset.place", then_wait=3600))
    _frames("a finish shows", ms)
    figure("layout shift during a round", shift or 0, "", 0)
    figure("the share of the glide's frames that is dropped, median", median(page.evaluate("dropped")), "", 0.1)


def _drinks(page: Page, wifi: BadWifi) -> None:
    def switch(mode: str) -> float:
        return _click(page, f".tabs [data-mode={mode}]", f"play.dataset.mode === '{mode}'", then_wait=700)

    wifi.requests = 0
    ms = [switch(mode) for mode in ("drinks", "table") * 5]
    figure("Table to Drinks and back, slowest", max(ms), "ms", 100)
    figure("requests for those", wifi.requests, "", 0)
    switch("drinks")
    counted = "target.parentElement.textContent !== was.text"
    _frames("a drink shows", [_click(page, f"#ring .seat >> nth={number % 8}", counted) for number in range(24)])


def _other_screens(page: Page) -> None:
    def open_tab(name: str) -> float:
        return _click(page, f".tabs a:has-text('{name}')", f"document.querySelector('#screen {SCREENS[name]}')", 1800)

    open_tab("More")  # The first to leave the table also fetches the other screens' styles.
    open_tab("Table")
    by_screen = zip(*([open_tab(name) for name in SCREENS] for _ in range(5)), strict=True)
    for name, ms in zip(SCREENS, by_screen, strict=True):
        figure(f"{name}, beyond one round trip", median(ms) - ROUND_TRIP_MS, "ms", 100)
    cards, verdicts = [], []
    for rank in ("3", "9", "K", "5", "J"):
        open_tab("Referee")
        cards.append(_click(page, "[value='top:8']", "document.querySelector('.card.early')"))
        page.locator(f"[value='play:{rank}']").scroll_into_view_if_needed()
        verdicts.append(_click(page, f"[value='play:{rank}']", "verdict.textContent !== was.verdict"))
        open_tab("More")
    figure("a tapped card shows", median(cards) / FRAME_MS, "frames", 2)
    figure("a verdict, beyond one round trip", median(verdicts) - ROUND_TRIP_MS, "ms", 100)
