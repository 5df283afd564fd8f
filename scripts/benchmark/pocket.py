"""The pocket site: its size, and how soon it is back with no signal, beside Pyodide with nothing in it."""

import os
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, Playwright, sync_playwright

from scorekeeper.pocket.building import compiling, fetching
from tests.support.pocket import build, file_host, open_browser
from tests.support.servers import free_port

from .timing import figure, heading, ratio

OPENINGS = 7
TAPS = 20
# Taps a seat as soon as the scripts would take it. Times are from the start of the navigation.
WATCH = """
window.times = {};
new MutationObserver(() => {
    const { classList } = document.documentElement;
    const button = document.querySelector(".scripted #ring button");
    if (button && !times.tapped) {
        times.tapped = true;
        setTimeout(() => {
            button.click();
            if (button.closest(".seat").dataset.place) requestAnimationFrame(() => (times.shown = performance.now()));
        });
    }
    if (classList.contains("live")) times.ready ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributeFilter: ["class"] });
"""
SAVE_A_DRINK = """async () => {
    const token = document.getElementById("csrf-token").content;
    const body = new URLSearchParams({ do: "Drink", cause: "social", tap: crypto.randomUUID(), csrf_token: token });
    const start = performance.now();
    const answer = await fetch(location.href, { method: "POST", body, headers: { "HX-Request": "true" } });
    const reply = await answer.json();
    return reply.status === "refused" ? Promise.reject(reply.say) : performance.now() - start;
}"""
NOTHING_WAITS = "!Object.keys(localStorage).some((key) => key.startsWith('tap '))"
BARE_PAGE = """<script>
new Worker("worker.js", { type: "module" }).onmessage = () => (window.ready = performance.now());
</script>"""
BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; postMessage((await loadPyodide()).runPython("1"));'


def pocket(folder: Path) -> None:
    build(site := folder / "site/pocket")
    compiling.unpack_pyodide(fetching.pyodide(fetching.cache_folder()), bare := folder / "bare")
    (bare / "index.html").write_text(BARE_PAGE)
    (bare / "worker.js").write_text(BARE_WORKER)
    port, bare_port = free_port(), free_port()
    url, profile = f"http://127.0.0.1:{port}/pocket/", folder / "profile"
    with sync_playwright() as playwright, file_host(bare, bare_port):
        with file_host(site.parent, port) as asked:
            first, taps = _first_visit(playwright, profile, url)
        bare_url = f"http://127.0.0.1:{bare_port}/"
        runs = [(*_reopen(playwright, profile, url), _bare(playwright, profile, bare_url)) for _ in range(OPENINGS)]
    shown, ready, alone = map(median, zip(*runs, strict=True))
    fetched = [site.parent / path[1:].partition("?")[0] for path in asked]
    heading(f"Pocket in Chromium, medians of {OPENINGS} openings, at a load of {os.getloadavg()[0]:.1f}")
    figure("the download", sum(path.stat().st_size for path in fetched if path.is_file()) / 1e6, "MB", 12)
    figure("a first visit over loopback, until the home page", first, "ms")
    figure("reopened in a new browser with no host, until a tap shows", shown, "ms", 1000)
    figure("a bare Pyodide, until it has run a line", alone, "ms")
    ratio("reopened, until Python has answered the table", ready, alone, 2, "bare")
    figure("a tap, until it is stored and answered", median(taps), "ms")


def _first_visit(playwright: Playwright, profile: Path, url: str) -> tuple[float, list[float]]:
    with open_browser(playwright, profile) as browser:
        page, start = browser.pages[0], time.perf_counter()
        page.goto(url)
        page.wait_for_selector(".scripted #players", timeout=120_000)
        waited = (time.perf_counter() - start) * 1000
        page.get_by_role("textbox", name="Players").fill("Ann, Bob, Cat, Dan, Eve, Fay")
        page.get_by_role("radio", name="87C Style").check()
        page.get_by_role("button", name="Start the night").click()
        page.wait_for_selector(".live #ring")
        return waited, [page.evaluate(SAVE_A_DRINK) for _ in range(TAPS)]


def _reopen(playwright: Playwright, profile: Path, url: str) -> tuple[float, float]:
    with open_browser(playwright, profile) as browser:
        browser.add_init_script(WATCH)
        page = _settled(browser.pages[0], url)
        page.wait_for_function(f"() => times.shown && times.ready && {NOTHING_WAITS}", polling=250)
        page.get_by_role("button", name="Undo").click()
        page.wait_for_function(f"() => {NOTHING_WAITS} && !document.querySelector('.seat[data-place]')")
        return page.evaluate("times.shown"), page.evaluate("times.ready")


def _bare(playwright: Playwright, profile: Path, url: str) -> float:
    with open_browser(playwright, profile) as browser:
        ready: float = _settled(browser.pages[0], url).wait_for_function("window.ready", polling=250).json_value()
        return ready


def _settled(page: Page, url: str) -> Page:
    page.wait_for_timeout(2000)  # A browser that has just started is busy with itself.
    page.goto(url)
    return page
