"""What a phone downloads, and how soon a tap shows."""

from contextlib import closing
from statistics import median

from playwright.sync_api import sync_playwright

from tests.support.bad_wifi import BadWifi
from tests.support.servers import BROWSER_FLAGS, Server, find_chromium

from .timing import figure, heading

ROUNDS = 5
# From the click until the frame that shows it has been produced, in frames of 60 Hz. The urgent task runs straight
# after that frame, ahead of the timer that sends the tap.
WATCH_TAPS = """() => {
    window.responses = [];
    addEventListener("click", (event) => {
        const start = performance.now();
        requestAnimationFrame(() => {
            const isShown = event.target.closest(".seat").dataset.place;
            const note = () => responses.push(isShown ? (performance.now() - start) / (1000 / 60) : Infinity);
            scheduler.postTask(note, { priority: "user-blocking" });
        });
    }, true);
}"""
WATCH_SHIFTS = """() => {
    window.shift = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((each) => (shift += each.value)))
        .observe({type: "layout-shift"});
}"""


def in_the_browser(server: Server, code: str) -> None:
    heading("In Chromium, usual night")
    with sync_playwright() as playwright, closing(BadWifi(server.port)) as wifi:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=BROWSER_FLAGS)
        context = browser.new_context(viewport={"width": 360, "height": 640})
        page = context.new_page()
        page.goto(f"{server.url}/join/{code}")  # Not through the relay, so its address has nothing cached.
        table, asked = page.url.removesuffix("/welcome").replace(server.url, wifi.url), []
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
        boxes = page.evaluate("[...ring.querySelectorAll('button')].map(b => b.getBoundingClientRect().toJSON())")
        page.evaluate(WATCH_SHIFTS)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        wifi.delay = 0.2
        page.evaluate(WATCH_TAPS)
        for number, box in enumerate(boxes[:-1] * ROUNDS):
            starts_a_round = number % (len(boxes) - 1) == 0
            page.wait_for_timeout(3500 if starts_a_round else 1200)  # Until the tap is saved and the seats are still.
            if number == len(boxes) - 2:  # The next tap ends the first round.
                shift = page.evaluate("shift")
            page.mouse.click(box["x"] + 20, box["y"] + 20)  # A locator's click would run its own script in the page.
        page.wait_for_timeout(700)
        frames = page.evaluate("responses")
        figure("visible response with 4x CPU throttling and 400 ms of delay, median", median(frames), "frames", 2)
        figure(f"the slowest of those {len(frames)} taps", max(frames), "frames", 2)
        figure("layout shift during a round", shift, "", 0)
