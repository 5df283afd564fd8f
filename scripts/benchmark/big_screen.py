"""What a big screen costs the table and the TV, on a small night and a large one."""

from collections import defaultdict
from random import Random
from statistics import mean, median

from playwright.sync_api import Browser, CDPSession, sync_playwright

from tests.support.servers import BROWSER_FLAGS, Server, find_chromium
from tests.support.wire import FORM, HTMX

from .inputs import USUAL, made_up, shelf_of
from .table import Floor, Table
from .timing import Audience, fetch, figure, heading, ratio

NIGHTS = {"8 players, 30 rounds": USUAL, "30 players, 300 rounds": (30, 300, 20_000)}
SLOWER = 4
DRAWN_TAPS = 30
# From the stream's message until the frame that shows it, sized to fit, has been produced.
WATCH_UPDATES = """
    window.drawings = [];
    window.EventSource = class extends EventSource {
        constructor(address) {
            super(address);
            this.addEventListener("state", ({data}) => {
                const start = performance.now();
                const note = () => drawings.push({ms: performance.now() - start, bytes: new Blob([data]).size});
                requestAnimationFrame(() => scheduler.postTask(note, {priority: "user-blocking"}));
            });
        }
    };
"""


def big_screen(server: Server, floor: Floor, random: Random, samples: int) -> None:
    with shelf_of(server, "") as shelf:
        nights = {name: made_up(random, size) for name, size in NIGHTS.items()}
        codes = {name: [shelf.store(night)[0] for _ in range(2)] for name, night in nights.items()}
    with server:
        for name, (with_one, without) in codes.items():
            heading(f"The big screen, {name}")
            table = Table(server, with_one, random)
            _on_the_server(table, Table(server, without, random), floor, samples)
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=find_chromium(), args=BROWSER_FLAGS)
                _on_the_tv(browser, server, table)


def _on_the_server(table: Table, without: Table, floor: Floor, samples: int) -> None:
    """The pages are fetched straight after a tap, so the recap is never one that was already drawn."""
    phone, ms = table.phones[0], defaultdict(list)
    audience, phones_only = Audience(table.phones, big_screens=[phone]), Audience(without.phones)
    for sample in range(samples):
        ms["without"].append(without.tap(phones_only, finish=sample % 2 == 0)[0])
        ms["with"].append(table.tap(audience, finish=sample % 2 == 0)[0])
        ms["floor"].append(floor.read())
        ms["board"].append(fetch(phone, f"{phone.night}/board"))
        ms["recap"].append(fetch(phone, f"{phone.night}/recap"))
    audience.close()
    phones_only.close()
    ratio("a tap, to 12 phones and the screen", ms["with"], median(ms["without"]), of="12 phones alone")
    ratio("an old TV loads the screen again", ms["board"], median(ms["floor"]), of="the floor")
    page = phone.request("GET", f"{phone.night}/board", **{"Accept-Encoding": "gzip"})[1]
    figure("what it downloads each time", len(page) / 1000, "KB")
    ratio("the recap with its picture", ms["recap"], median(ms["floor"]), of="the floor")


def _on_the_tv(browser: Browser, server: Server, table: Table) -> None:
    page = browser.new_page(viewport={"width": 1920, "height": 1080})
    page.add_init_script(WATCH_UPDATES)
    page.goto(f"{server.url}/join/{table.phones[0].code('Watch link')}")
    page.wait_for_function("() => drawings.length > 0")
    devtools, drawings, layouts = page.context.new_cdp_session(page), [], []
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
    devtools.send("Performance.enable")
    for number in range(DRAWN_TAPS):
        page.evaluate("drawings.length = 0")
        before = _layouts(devtools)
        phone, body = table.next_tap(finish=number % 2 == 0)
        table.saw(phone.request("POST", phone.night, body, **FORM, **HTMX)[1])
        drawings.append(page.wait_for_function("() => drawings[0]", polling=200).json_value())
        layouts.append(_layouts(devtools) - before)
    browser.close()
    figure("an update on the stream", median(each["bytes"] for each in drawings) / 1000, "KB")
    figure("layouts for an update, mean", mean(layouts), "")
    figure(f"drawing it at 1080p with {SLOWER}x CPU throttling, median", median(each["ms"] for each in drawings), "ms")
    figure(f"the slowest of those {DRAWN_TAPS}", max(each["ms"] for each in drawings), "ms")


def _layouts(devtools: CDPSession) -> float:
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return float(next(metric["value"] for metric in metrics if metric["name"] == "LayoutCount"))
