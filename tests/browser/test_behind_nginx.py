"""The nginx configuration in docs/hosting.md, run as written: HTTPS, a URL prefix and two processes."""

import re
import subprocess

from tests.support.forking import ForkedServer
from tests.support.servers import REPOSITORY, free_port, is_listening, wait_until


def test_the_documented_configuration_serves_a_live_night(new_phone, new_postgres, nginx, tmp_path):
    port = free_port()
    public = f"https://table.test:{port}/cards"
    options = ("--database-url", new_postgres(), "--public-url", public, "--proxies", "1")
    certificate = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=table.test -keyout key.pem -out cert.pem"
    subprocess.run(certificate.split(), cwd=tmp_path, check=True, capture_output=True)
    with ForkedServer(tmp_path / "a", *options) as one, ForkedServer(tmp_path / "b", *options) as other:
        site = re.search("```nginx\n(.*?)```", (REPOSITORY / "docs/hosting.md").read_text(), re.S)[1]
        for documented, ours in {
            "listen 443": f"listen 127.0.0.1:{port}",
            ":8001": f":{one.port}",
            ":8002": f":{other.port}",
            "/etc/ssl/scorekeeper": str(tmp_path),
        }.items():
            site = site.replace(documented, ours)
        scratch = "".join(
            f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        main = (
            f"daemon off; master_process off; pid pid; events {{}} http {{ access_log access.log; {scratch} {site} }}"
        )
        (tmp_path / "nginx.conf").write_text(main)
        with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]) as proxy:
            try:
                wait_until(lambda: is_listening(port))
                host, guest = (new_phone(f"{public}/", ignore_https_errors=True) for _ in range(2))
                link = host.start().follow("Invite").scan()
                guest.page.goto(f"{public}/")
                guest.page.get_by_role("textbox", name="Join code").fill(link[-8:])
                with guest.page.expect_navigation():
                    guest.tap("Join")
                guest.shows("Which player are you?").page.goto(link)
                guest.follow("Table").is_at_round(1)
                host.follow("Table").play("Ann Bob Cat Dan")
                guest.is_at_round(2).tap("Social").saved()
                assert set(host.column("Drinks").values()) == {1}
                for path in ("", "/more", "/referee", "/standings", "/invite", "/drinks", "/rounds"):
                    links = host.open(path).page.evaluate(
                        "[...document.querySelectorAll('a[href], form[action]')].map(a => a.href ?? a.action)"
                    )
                    assert all(each.startswith(f"{public}/") for each in links), path
                assert all(cookie["secure"] and cookie["path"] == "/cards" for cookie in host.page.context.cookies())
            finally:
                proxy.terminate()
    assert link.startswith(f"{public}/join/")
    assert not any(link[-8:] in (tmp_path / log).read_text() for log in ("access.log", "error.log"))
