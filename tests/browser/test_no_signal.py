"""Reloading with no signal. Browsers treat 127.0.0.1 as they do HTTPS, so the bad Wi-Fi can still read what passes."""

import re
import sys

import pytest
from playwright.sync_api import expect

from tests.support.bad_wifi import BadWifi
from tests.support.forking import ForkedServer
from tests.support.servers import SERVE, wait_until
from tests.support.wire import found

KEPT_SEQ = r"""async () => (await (await caches.match("/kept-table"))?.text())?.match(/data-seq="(\d+)"/)[1] ?? null"""
STORED = """async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    return (await Promise.all(stores.map((store) => store.keys()))).flat().map((request) => request.url);
}"""
# The same server with one more line in its styles.
NEXT_RELEASE = """import sys, scorekeeper.cli.serving, scorekeeper.cli as cli, scorekeeper.web.routes.assets as assets
assets.palette_styles = lambda styles=assets.palette_styles: styles() + "i{top:0}"
sys.exit(cli.main(["serve", *sys.argv[1:]]))"""


@pytest.fixture
def server(tmp_path):
    with ForkedServer(tmp_path, "--public-url", "https://table.test/cards") as running:
        running.url = f"http://127.0.0.1:{running.port}/cards/"
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def wifi(server):
    relay = BadWifi(server.port)
    relay.url = relay.url.replace("table.test", "127.0.0.1") + "/cards/"
    yield relay
    relay.close()


@pytest.fixture
def host(new_phone):
    return new_phone().start()


def join(phone, host):
    link = host.follow("Invite").page.get_by_role("link", name="Join link").get_attribute("href")
    host.follow("Table")
    phone.page.goto(link.replace("https://table.test/cards/", phone.url))
    phone.night = host.night.replace(host.url, phone.url)
    return phone.open()


def has_kept_it(phone):
    table = phone.saved().page.evaluate("url => fetch(url).then((reply) => reply.text())", phone.night)
    wait_until(lambda: phone.page.evaluate(KEPT_SEQ) == found(r'data-seq="(\d+)"', table), 20)
    phone.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    return phone


def go(wifi, mode):
    wifi.mode = mode
    wifi.cut()


def test_a_reloaded_table_takes_taps_and_sends_them_later(new_phone, wifi, server):
    phone = new_phone(wifi.url).start().play("Ann Bob Cat Dan").out("Cat")
    has_kept_it(phone).page.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    go(wifi, "502")
    phone.out("Dan").page.reload()
    phone.is_at_round(2).shows_place("Cat", 1).shows_place("Dan", 2).follow("Drinks").tap("Add a drink for Bob")
    drinks = phone.seat("Bob").locator("[data-total]").inner_text()
    go(wifi, "silent")
    phone.page.reload()
    phone.shows("Who drinks?").shows_total("Bob", drinks).shows("Not connected. 2 taps are waiting.")
    server.kill()
    go(wifi, "up")
    assert "default-src" in phone.page.goto(wifi.url).headers["content-security-policy"]  # As from the home screen.
    assert phone.out("Bob").is_at_round(3).page.url == phone.night
    server.start()
    assert phone.saved().column("Points") == {"Cat": 4, "Ann": 3, "Bob": 3, "Dan": 2}
    assert phone.column("Drinks")["Bob"] == int(drinks)


def test_the_kept_table_follows_the_night_from_another_screen_and_goes_when_it_ends(new_phone, host, wifi, server):
    guest = join(new_phone(wifi.url), host).follow("Standings")
    host.play("Ann Bob Cat Dan").saved()
    has_kept_it(guest)
    go(wifi, "502")
    guest.page.reload()
    guest.is_at_round(2)
    go(wifi, "up")
    host.follow("More").tap("End the night")
    wait_until(lambda: not guest.page.evaluate(STORED), 20)
    server.kill()
    guest.page.reload()
    guest.shows("Not connected. Trying again.")
    server.start()
    guest.shows("See the recap")


@pytest.mark.parametrize("where", ["at the table", "away"])
def test_a_phone_that_is_put_out_keeps_nothing_once_it_is_online(new_phone, host, wifi, where):
    guest = has_kept_it(join(new_phone(wifi.url), host))
    go(wifi, "502")
    guest.page.goto("about:blank" if where == "away" else guest.night)
    host.open("/access").save(re.compile("^Remove"))
    go(wifi, "up")
    if where == "away":
        guest.page.goto(f"{wifi.url}rulebook")
    else:
        guest.shows("Not here", "h1")
    wait_until(lambda: not guest.page.evaluate(STORED), 20)
    go(wifi, "502")
    guest.page.evaluate("url => void (location.href = url)", guest.night)
    expect(guest.page.get_by_role("list", name="Seats")).to_have_count(0)
    go(wifi, "up")
    join(guest, host).is_at_round(1)  # With the worker in place, the new link still lets a person straight in.


def test_a_first_visit_is_small_and_an_upgrade_leaves_no_old_file(new_phone, wifi, server):
    phone = new_phone().start("Ann,Bob,Cat,Dan,Eve,Flo,Gus,Hal")
    phone.night = phone.night.replace(phone.url, wifi.url)  # The same cookie, and nothing cached.
    for most_bytes, most_requests in ((45_000, 6), (10_000, 2)):
        phone.page.goto("about:blank")
        wifi.requests = wifi.bytes_down = 0
        phone.page.goto(phone.night)
        phone.is_live().page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        wait_until(lambda: phone.page.evaluate(KEPT_SEQ))
        assert wifi.bytes_down <= most_bytes and wifi.requests <= most_requests
    old = phone.page.locator("#page").get_attribute("data-version")
    server.kill()
    server.command[: len(SERVE)] = [sys.executable, "-c", NEXT_RELEASE]
    server.start_afresh()
    phone.page.reload()
    new = phone.page.locator("#page").get_attribute("data-version")
    wait_until(lambda: new in str(phone.page.evaluate(STORED)), 20)
    assert old not in str(phone.page.evaluate(STORED))
