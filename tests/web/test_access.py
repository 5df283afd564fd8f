"""Who may do what, on every route."""

import re

import pytest

from scorekeeper.web.services import services_of
from tests.support.phone import Phone
from tests.support.wire import HTMX

# Written out here, apart from the routes' own marks, so that a new or loosened route fails until it is listed.
OPEN = """assets.asset assets.manifest health.health home.home home.start home.join home.open_link home.import_file
    open_referee.referee open_rulebook.rulebook open_rulebook.of_rule_set rule_sets.index rule_sets.sent
    typed_names.preview invitations.wait"""
READ = """table more board referee rulebook drinks tally made-rules standings player recap charts invite history
    rounds welcome primer"""
RECORD = "lost-track this-round give house-rules round forgotten players add-me seats pecking-order"
SHEETS = {"details": "watcher", "ruling": "watcher", "other-causes": "watcher", "place": "player", "sit-out": "player"}
HOSTING = "show_code hide_code remove_device replace_code sign_everyone_out delete"
LEAST = {
    **dict.fromkeys(OPEN.split(), "anyone"),
    **{f"night.{name}": "watcher" for name in [*READ.split(), "say_who"]},
    **dict.fromkeys(["stream.stream", "downloads.as_json", "downloads.as_csv"], "watcher"),
    **{f"night.{name}": "player" for name in RECORD.split()},
    **dict.fromkeys(["crew.record", "crew.person", "crew.picture"], "follower"),
    **dict.fromkeys(["night.access", "night.pick-screen", "again.play_again", "crew.manage"], "host"),
    **{f"night.{name}": least for name, least in SHEETS.items()},
    "again.follow": "watcher",
    **dict.fromkeys(["invitations.standing", "invitations.change"], "host"),
    "rule_sets.tonight": "player",
    "rule_sets.delete": "host",
    **dict.fromkeys(["seasons.manage", "moves.manage", "downloads.of_crew"], "host"),
    **{f"hosting.{name}": "host" for name in HOSTING.split()},
}
MAY = {
    "stranger": "anyone",
    "host of another crew": "anyone",
    "follower, night running": "anyone follower",
    "follower": "anyone watcher follower",
    "watcher": "anyone watcher",
    "player": "anyone watcher player",
    "watcher, by the standing invitation": "anyone watcher",
    "player, by the standing invitation": "anyone watcher player",
    "waiting, by the standing invitation": "anyone",
    "watcher, brought along": "anyone watcher",
    "player, brought along": "anyone watcher player",
    "player, removed and not brought along": "anyone",
    "host": "anyone watcher player follower host",
}


@pytest.mark.parametrize("role", MAY)
def test_every_route_as_each_role(app, host, role):
    host.play("Ann Bob Cat Dan")
    phone, crew, ann = Phone(app), host.crew, host.ids["Ann"]
    if role == "host of another crew":
        phone.start()
    elif role.startswith("follower"):
        phone.join(host.crew_link("Crew link"))
    elif role == "host":
        phone.join(host.crew_link("Host link"))
    elif role.endswith("standing invitation"):
        if role.startswith("waiting"):
            host.tap("End")
        phone.join(host.standing_link("Screen link" if role.startswith("watcher") else "Players’ link"))
    elif role != "stranger":
        phone.join(host.link("Join link" if role.startswith("player") else "Watch link"))
    if "removed" in role:
        host.press("/access", "Remove")
    if role.endswith("brought along"):
        host.play_again()
    if role == "follower":
        host.tap("End")
    values = {"night_id": host.night[3:], "crew_id": crew[3:], "player_id": ann, "name": "table"}
    assert {rule.endpoint for rule in app.url_map.iter_rules()} == set(LEAST)
    for rule in sorted(app.url_map.iter_rules(), key=lambda rule: rule.endpoint == "hosting.delete"):
        if LEAST[rule.endpoint] == "anyone":
            continue
        path = re.sub("<(.*?)>", lambda name: values[name[1]], rule.rule) + f"?id={ann}"
        for method in rule.methods & {"GET", "POST"}:
            least = LEAST[rule.endpoint]
            if method == "POST" and least == "watcher" and rule.endpoint != "night.say_who":
                least = "player"
            response = phone.get(path) if method == "GET" else phone.post(path)
            allowed = least in MAY[role].split()
            assert response.status_code in ((200, 303, 422) if allowed else (403, 404)), (method, path)
            assert allowed or "Ann" not in response.text
            response.close()


def test_no_id_from_one_night_works_in_another(app, host):
    other = Phone(app).start()
    before = other.export()
    for command, fields in {
        "GoOut": {"round": host.round, "player": other.ids["Ann"], "place": 1},
        "Drink": {"players": host.ids["Ann"]},
        "Rename": {"player": host.ids["Ann"], "name": "Zed"},
    }.items():
        assert other.tap(command, **fields)["status"] == "refused"
    assert other.post(f"{other.crew}/moves", do="move", night=host.night[3:]).status_code == 404
    assert other.post(f"{other.crew}/again", players=list(host.ids.values())).status_code == 404
    assert other.export() == before


@pytest.mark.parametrize("button", ["Sign everyone out", "Remove", "Delete it for good"])
def test_shutting_a_device_out_ends_its_stream_and_its_link(app, host, button):
    link = host.link()
    guest = Phone(app).join(link)
    events = guest.get(f"{guest.night}/stream/table").response
    assert next(events).startswith(b"event: state")
    host.press("/more" if button.startswith("Delete") else "/access", button)
    assert [event.partition(b"\n")[0] for event in events if event] == [b"event: gone"]
    assert guest.get(guest.night).status_code == 404
    assert guest.open_link(link).status_code == 404


def test_deleting_a_night_leaves_no_trace_on_disk(app):
    host = Phone(app).start("Wilhelmina, Bob, Cat").play("Wilhelmina Bob Cat")
    host.press("/more", "Delete it for good")
    assert not [file for file in services_of(app).config.folder.iterdir() if b"Wilhelmina" in file.read_bytes()]
    assert "Wilhelmina" not in host.get("/").text


def test_a_post_without_this_browsers_token_is_refused(app, host):
    for token in ("", Phone(app).start().token):
        assert host.post(host.night, do="End", csrf_token=token).status_code == 400
    assert "Round 1" in host.text()


def test_a_page_left_open_for_twelve_hours_still_works(host, monkeypatch):
    import time

    later = time.time() + 12 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert host.tap("Drink", cause="social")["status"] == "saved"


def test_the_cookie_does_not_grow_and_a_mangled_one_means_not_joined(app, host):
    name = app.config["SESSION_COOKIE_NAME"]
    for _ in range(20):
        host.start()
    cookie = host.client.get_cookie(name, domain="table.test")
    assert len(cookie.value) < 220 and cookie.http_only and cookie.same_site == "Lax"
    host.client.set_cookie(name, cookie.value[:-6] + "é%00", domain="table.test")
    assert "has not joined" in host.get(host.night).text
    assert host.get(host.night, headers=HTMX).status_code == 404


def test_pages_forbid_inline_script_and_send_no_referrer(host):
    headers = host.get(host.night).headers
    assert headers["Referrer-Policy"] == "no-referrer"
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]


def test_forwarded_headers_count_only_when_configured(make_app):
    for proxies, expected in ((0, "http://table.test/join"), (1, "https://cards.test/join")):
        host = Phone(make_app(proxies=proxies, host="127.0.0.1")).start()
        headers = {"X-Forwarded-Host": "cards.test", "X-Forwarded-Proto": "https"}
        assert expected in host.get(f"{host.night}/invite", headers=headers).text
