import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.bad_wifi import BadWifi
from tests.support.forking import ForkedServer
from tests.support.handset import ON_PURPOSE, Handset
from tests.support.servers import BROWSER_FLAGS, find_chromium

PATIENCE_MS = 15_000
expect.set_options(timeout=PATIENCE_MS)
TESTS_A_SERVER = 25  # One address may start only so many nights an hour.
# The headless shell draws pages as the whole browser does, for much less.
CHROMIUM = shutil.which("chromium-headless-shell") or find_chromium()
# The whole browser draws its toolbar as web pages and keeps a spare process, which doubles the cost of each phone.
# With RenderDocument, closing a page while it navigates can hang for ever (crbug.com/536385539). This list replaces
# Playwright's, so it repeats the entries of that one that matter here.
UNWANTED = (
    "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton,RenderDocument,"
    "SpareRendererForSitePerProcess,HttpsUpgrades,PaintHolding,MediaRouter,OptimizationHints,Translate"
)
FLAGS = [
    *BROWSER_FLAGS,
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
    f"--disable-features={UNWANTED}",
    "--js-flags=--max-opt=0 --liftoff-only",  # A page is gone before compiling its scripts could pay.
]
# With no GPU, drawing a moment's shine or a big screen's confetti costs more than the taps that led to it.
SKIP_FLOURISHES = """addEventListener("animationstart", ({target}) => {
    for (const each of target.getAnimations()) if (each instanceof CSSAnimation) each.cancel();
})"""


@pytest.fixture(scope="session")
def servers(tmp_path_factory):
    """Starting a server takes longer than most tests, and nights do not affect each other, so tests take turns."""

    def turns():
        while True:
            with ForkedServer(tmp_path_factory.mktemp("server")) as running:
                for _ in range(TESTS_A_SERVER):
                    yield running
                    if running.process.poll() is not None or "Traceback" in running.output:
                        break

    with closing(turns()) as each:
        yield each


@pytest.fixture
def server(servers):
    running = next(servers)
    yield running
    assert "Traceback" not in running.output


@pytest.fixture(scope="session")
def playwright():
    if not CHROMIUM:
        pytest.skip("Chromium is missing. On Debian: sudo apt-get install chromium-headless-shell")
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    with closing(playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)) as launched:
        yield launched


@pytest.fixture
def new_phone(browser, request):
    """Each is a device of its own. A script error or a breach of the content policy fails the test.

    The styles' animations end as they start, unless the test says what `reduced_motion` is.
    """
    errors = []

    def new(url=None, size=(360, 640), **options):
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        if "reduced_motion" not in options:
            context.add_init_script(SKIP_FLOURISHES)
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: ON_PURPOSE in error.message or errors.append(error))
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        return Handset(page, url or request.getfixturevalue("server").url)

    yield new
    for context in browser.contexts:
        context.close()
    assert errors == []


@pytest.fixture
def host(new_phone):
    return new_phone().hosting()


@pytest.fixture
def wifi(server):
    relay = BadWifi(server.port)
    yield relay
    relay.close()


@pytest.fixture
def guest(new_phone, host, wifi):
    """A second player's phone, on the far side of the bad Wi-Fi, with its stream open."""
    return new_phone(wifi.url).join(host).is_live()
