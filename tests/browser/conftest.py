from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.bad_wifi import BadWifi
from tests.support.handset import Handset
from tests.support.servers import BROWSER_FLAGS, find_chromium

PATIENCE_MS = 15_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture
def browser(playwright):
    """One a test, closed whole: closing a single page while it navigates can hang for ever (crbug.com/536385539)."""
    if not (chromium := find_chromium()):
        pytest.skip("Chromium is missing. On Debian: sudo apt-get install chromium")
    with closing(playwright.chromium.launch(executable_path=chromium, args=BROWSER_FLAGS)) as launched:
        yield launched


@pytest.fixture
def new_phone(browser, request):
    """Each is a device of its own. A script error or a breach of the content policy fails the test."""
    errors = []

    def new(url=None, size=(360, 640), **options):
        page = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        return Handset(page, url or request.getfixturevalue("server").url)

    yield new
    assert errors == []


@pytest.fixture
def host(new_phone):
    return new_phone().start()


@pytest.fixture
def wifi(server):
    relay = BadWifi(server.port)
    yield relay
    relay.close()


@pytest.fixture
def guest(new_phone, host, wifi):
    """A second player's phone, on the far side of the bad Wi-Fi, with its stream open."""
    return new_phone(wifi.url).join(host).is_live()
