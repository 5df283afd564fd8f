"""The committed Caddyfile with the real Caddy, on loopback, with certificates from an authority that nothing trusts."""

import os
import re
import signal
import socket
import ssl
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import CHROMIUM, FLAGS
from tests.support.forking import ForkedServer
from tests.support.servers import REPOSITORY, free_port, is_listening, wait_until
from tests.support.wire import FORM, Wire

PASSWORD = "open sesame"
ON_LOOPBACK = "default_bind 127.0.0.1\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\n"


@pytest.fixture
def browser(playwright):
    """Playwright's own way to ignore a certificate does not reach service workers."""
    flags = [*FLAGS, "--ignore-certificate-errors"]
    with closing(playwright.chromium.launch(executable_path=CHROMIUM, args=flags)) as launched:
        yield launched


@contextmanager
def running_caddy(caddy, folder, port, app_port):
    text = (REPOSITORY / "Caddyfile").read_text()
    assert text.count("admin off\n") == text.count("app:8000") == 1
    text = text.replace("admin off\n", f"admin off\n{ON_LOOPBACK}").replace("app:8000", f"127.0.0.1:{app_port}")
    (folder / "Caddyfile").write_text(text)
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    environment = {"PATH": os.environ["PATH"], "DOMAIN": f"table.test:{port}", **homes}
    with (
        (folder / "caddy.log").open("w") as log,
        subprocess.Popen([caddy, "run"], cwd=folder, env=environment, stdout=log, stderr=log) as process,
    ):
        try:
            wait_until(lambda: is_listening(port) and "certificate obtained" in (folder / "caddy.log").read_text(), 30)
            yield process
        finally:
            process.kill()


def visitor(folder, port, address):
    """A phone with no browser, at a loopback address of its own, which checks Caddy's certificate."""
    trust = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
    wire = Wire(port)
    wire.connection = HTTPConnection("table.test", port)
    wire.connection.auto_open = False
    plain = socket.create_connection(("127.0.0.1", port), 30, (address, 0))
    wire.connection.sock = trust.wrap_socket(plain, server_hostname="table.test")
    return wire


def test_a_public_server_plays_a_night_limits_each_address_logs_no_code_and_stops(new_phone, caddy, tmp_path):
    port = free_port()
    public = f"https://table.test:{port}"
    options = ("--public-url", public, "--proxies", "1", "--start-password", PASSWORD)
    with ForkedServer(tmp_path, *options) as app, running_caddy(caddy, tmp_path, port, app.port) as proxy:
        host, guest = new_phone(public), new_phone(public)
        host.page.goto(public)
        host.page.get_by_role("textbox", name="Players").fill("Ann, Bob, Cat, Dan")
        password = host.page.get_by_label("This server’s password").first
        password.fill("a wrong guess")
        expect(host.save("Start the night").page.get_by_text("That is not this")).to_be_in_viewport(ratio=1)
        password.fill(PASSWORD)
        host.night = host.save("Start the night").page.url
        code = host.follow("Invite").scan().removeprefix(f"{public}/join/")
        guest.page.goto(public)
        guest.page.get_by_role("textbox", name="Join code").fill(code.lower())
        guest.save("Join").follow("Table").is_live()
        host.follow("Table").out("Ann")
        guest.shows_place("Ann", 1, timeout=5000)  # Sooner than a heartbeat could push it out of a buffer.
        assert [cookie["secure"] for cookie in guest.page.context.cookies()] == [True]

        guesser, neighbour = (visitor(tmp_path, port, address) for address in ("127.0.0.2", "127.0.0.3"))
        for n in range(121):
            guesser.cookie = ""
            forged = {"X-Forwarded-For": f"127.0.1.{n}"}
            assert guesser.request("GET", "/join/22222222", **forged)[0].status == (404 if n < 120 else 429)
        guesser.get("/")
        assert guesser.request("POST", "/join", guesser.form(code=code), **FORM)[0].status == 429
        assert neighbour.join(code).night == host.night.removeprefix(public)
        assert b"/forged" not in neighbour.request("GET", "/", **{"X-Forwarded-Prefix": "/forged"})[1]
        health, _ = visitor(tmp_path, port, "127.0.0.4").request("GET", "/health")
        assert (health.status, health.getheader("Set-Cookie")) == (200, None)

        crew = re.search(r'href="(/c/\w+)', host.open("/more").page.content())[1]
        host.page.goto(f"{public}{crew}/invitation")
        standing = re.findall(r"/join/(\w+)", host.save(re.compile("^Make")).page.content())
        assert standing
        wait_until(lambda: guest.page.evaluate("caches.match('/kept-table').then(Boolean)"), 20)
        app.process.send_signal(signal.SIGTERM)
        assert app.process.wait(10) == 0  # Docker waits this long.
        for secret in (code, *standing):
            page = {"HX-Current-URL": f"{public}/join/{secret}"}
            assert neighbour.request("GET", f"/join/{secret}", **page)[0].status == 502
        guest.page.reload()
        guest.out("Bob").shows("1 tap is waiting.")
        app.start()
        guest.saved().is_live()
        host.open().shows_place("Bob", 2).is_live()
        proxy.terminate()
        assert proxy.wait(10) == 0
    logs = (tmp_path / "caddy.log").read_text() + app.output
    assert '"status":502' in logs and "Traceback" not in logs
    assert [secret for secret in (code, *standing, PASSWORD) if secret in logs] == []
