"""A code admits a person and holds nobody, and neither clocks nor other people's typos lock anyone out."""

import time

import pytest
from flask.sessions import SecureCookieSessionInterface

from tests.support.phone import BROWSER, Phone, words

IPHONE = BROWSER | {"User-Agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Safari/604.1"}
NOT_PEOPLE = [
    BROWSER | {"Sec-Purpose": "prefetch;prerender"},
    BROWSER | {"Purpose": "prefetch"},
    BROWSER | {"X-Moz": "prefetch"},
    BROWSER | {"Sec-Fetch-Dest": "iframe"},
    BROWSER | {"Accept": "*/*"},
    BROWSER | {"User-Agent": "WhatsApp/2.24"},
    BROWSER | {"User-Agent": "Mozilla/5.0 (Macintosh) Safari/601.2.4 facebookexternalhit/1.1 Facebot Twitterbot/1.0"},
    BROWSER | {"User-Agent": "Mozilla/5.0 (compatible; Discordbot/2.0)"},
]


def is_in(phone, host):
    return phone.get(host.night).status_code == 200


def devices(host, path=None):
    return [words(name) for name in host.page(path or f"{host.night}/access").css(".devices form b")]


def remove(host, name, path=None):
    page = host.page(path or f"{host.night}/access")
    button = page.css_first(f'[aria-label^="Remove {name}"]')
    assert host.post(button.parent.attributes["action"], do="remove", device=button.attributes["value"]).location


def cookie(phone, app):
    return phone.client.get_cookie(app.config["SESSION_COOKIE_NAME"], domain="table.test")


def move_clock(monkeypatch, seconds):
    moved = time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: moved)
    monkeypatch.setattr(time, "time_ns", lambda: int(moved * 1e9))


def test_previews_prefetches_and_head_requests_join_nothing(app, host):
    for link in (host.link(), host.crew_link("Host link")):
        fetcher, forgetful = Phone(app), app.test_client(use_cookies=False)
        replies = [fetcher.open_link(link, headers) for headers in NOT_PEOPLE]
        replies.append(fetcher.client.head(link, headers=BROWSER))
        replies.append(forgetful.get(link, headers=BROWSER, follow_redirects=True))
        assert [reply.status_code for reply in replies] == [200] * len(replies)
        assert not any("Ann" in reply.text for reply in replies)
        assert not is_in(fetcher, host)
    assert devices(host) == devices(host, f"{host.crew}/manage") == []


def test_a_person_taken_for_a_preview_gets_in_with_one_tap(app, host):
    guest = Phone(app)
    assert guest.press(host.link().removeprefix(guest.base_url), "Join").location == f"{host.night}/welcome"
    assert is_in(guest, host)


@pytest.mark.parametrize(
    "typed",
    [
        "{link}/",
        "{link}?fbclid=x/y",
        "{link}#top",
        "Come and play: {link}. Bring crisps",
        "https://out.test/?u=http%3A%2F%2Ftable.test%2Fjoin%2F{code}&h=1",
        " {spaced} ",
    ],
)
def test_a_code_is_found_in_what_people_paste(app, host, typed):
    link = host.link()
    code = link[-8:]
    text = typed.format(link=link, code=code, spaced=f"{code[:4].lower()}-{code[4:]}")
    assert Phone(app).post("/join", code=text).location == f"{host.night}/welcome"


def test_a_link_opens_with_a_slash_or_a_query_on_its_end(app, host):
    for ending in ("/", "?fbclid=x"):
        assert Phone(app).join(host.link() + ending).night == host.night


@pytest.mark.parametrize(("button", "replaced"), [("Replace the join code", 0), ("Replace the watch code", 1)])
def test_replacing_one_code_stops_arrivals_by_it_and_shuts_out_nobody(app, host, button, replaced):
    links = [host.link(), host.link("Watch link")]
    guests = [Phone(app).join(link) for link in links]
    host.press("/access", button)
    assert all(is_in(guest, host) for guest in guests)
    assert Phone(app).open_link(links[replaced]).status_code == 404
    assert Phone(app).open_link(links[1 - replaced]).status_code == 303


def test_replacing_the_host_link_keeps_the_other_hosts(app, host):
    link = host.crew_link("Host link")
    other = Phone(app).join(link)
    host.post(f"{host.crew}/manage", do="host")
    assert is_in(other, host)
    assert Phone(app).open_link(link).status_code == 404


def test_a_removed_phone_stays_out_until_it_is_given_a_new_code(app, host):
    join, watch = host.link(), host.link("Watch link")
    pest, friend = Phone(app).join(watch).join(join), Phone(app).join(join)
    pest.post(f"{host.night}/who", player=host.ids["Bob"])
    remove(host, "Bob")
    assert (pest.open_link(join).status_code, pest.open_link(watch).status_code) == (404, 403)
    assert (is_in(pest, host), is_in(friend, host)) == (False, True)
    assert "deleted" not in pest.get(host.night).text
    assert is_in(Phone(app).join(watch), host)
    assert is_in(pest.join(host.link()), host)


def test_a_removed_host_loses_the_crews_nights_too(app, host):
    links = [host.link(), host.crew_link("Host link"), host.crew_link("Crew link"), host.link("Watch link")]
    other = Phone(app).join(links[0]).join(links[1])
    remove(host, "Browser", f"{host.crew}/manage")
    assert [other.open_link(link).status_code for link in links] == [404, 404, 403, 403]
    assert not is_in(other, host)


def test_signing_a_crew_out_keeps_only_the_host_who_did_it(app, host):
    links = [host.link(), host.crew_link("Host link")]
    others = [Phone(app).join(link) for link in links]
    host.post(f"{host.crew}/manage", do="sign-out")
    assert [is_in(phone, host) for phone in (host, *others)] == [True, False, False]
    assert [Phone(app).open_link(link).status_code for link in links] == [404, 404]


def test_the_join_code_goes_to_the_one_screen_that_the_host_picks(app, host):
    code = host.link()[-8:]
    watchers = [Phone(app).join(host.link("Watch link")) for _ in range(2)]

    def sightings():
        paths = ("", "/board", "/invite", "/more", "/night.json")
        return [[path for path in paths if code in each.get(host.night + path).text] for each in watchers]

    tag = watchers[0].screen("/invite").css(".hint .code")[-1].text()
    assert sightings() == [[], []]
    host.press("/pick-screen", f"Browser {tag}, watcher")
    assert sightings() == [["/board"], []]
    host.press("/invite", "Hide the code from the big screen")
    assert sightings() == [[], []]
    host.press("/pick-screen", f"Browser {tag}, watcher")
    remove(host, f"Browser {tag}")
    assert host.link()[-8:] != code


def test_the_device_list_tells_phones_apart_and_leaves_hosts_out(app, host):
    phones = [Phone(app) for _ in range(3)]
    for phone in (*phones, host):
        phone.open_link(host.link(), IPHONE)
    phones[0].post(f"{host.night}/who", player=host.ids["Cat"])
    names = devices(host)
    assert len(set(names)) == len(names) == 3
    assert all("iPhone" in name for name in names)
    assert sum("Cat" in name for name in names) == 1


@pytest.mark.parametrize("seconds", [-5, -86_400 * 900, 86_400 * 900])
def test_a_clock_that_jumps_signs_nobody_out(host, monkeypatch, seconds):
    move_clock(monkeypatch, seconds)
    assert "Round 1" in host.text()


def test_a_cookie_in_the_released_format_still_opens_its_night(app, host):
    released = SecureCookieSessionInterface().get_signing_serializer(app)
    held = released.loads(cookie(host, app).value)
    value = released.dumps({"_permanent": True, "csrf_token": held["csrf_token"], "device": held["device"]})
    phone = Phone(app)
    phone.client.set_cookie(app.config["SESSION_COOKIE_NAME"], value, domain="table.test")
    assert is_in(phone, host)


def test_only_starting_or_joining_replaces_a_cookie_that_cannot_be_read(app, host):
    link, guest = host.link(), Phone(app)
    guest.client.set_cookie(app.config["SESSION_COOKIE_NAME"], "unreadable", domain="table.test")
    for path in ("/", host.night, "/nowhere", "/referee", "/join/WRONG"):
        guest.get(path, headers=BROWSER)
    guest.post("/", players="Ann", rules="classic")
    guest.post("/import")
    assert cookie(guest, app).value == "unreadable"
    assert is_in(guest.join(link), host)
    assert cookie(guest, app).max_age == 400 * 86_400


def test_one_phones_typos_stop_only_that_phone(app, host, monkeypatch):
    link, clumsy = host.link(), Phone(app)
    statuses = [clumsy.post("/join", code=f"WRONG{n}").status_code for n in range(25)]
    assert statuses == [404] * 10 + [429] * 15
    assert clumsy.open_link(link).status_code == 429
    assert is_in(Phone(app).join(link), host)
    move_clock(monkeypatch, -3600)
    assert is_in(clumsy.join(link), host)


def test_guessing_without_cookies_is_limited_by_network_but_never_keeps_a_host_out(app, host):
    guesser = app.test_client(use_cookies=False)

    def guess(code, number):
        return guesser.get(f"/join/{code}", environ_base={"REMOTE_ADDR": f"2001:db8::{number}"}).status_code

    assert [guess(f"WRONG{n}", n) for n in range(121)] == [404] * 120 + [429]
    assert guess(host.link()[-8:], 1) == 429
    assert guess(host.crew_link("Host link")[-24:], 1) == 200


def test_not_here_shows_a_host_the_way_back_in(app, host):
    text = Phone(app).get(host.night).text
    assert all(way in text for way in ("Manage the crew", "scorekeeper nights", "scripts/serve nights"))


def test_a_removed_host_who_is_given_the_new_host_link_can_scan_the_join_code(app, host):
    other, manage = Phone(app), f"{host.crew}/manage"
    other.open_link(host.crew_link("Host link"))
    host.post(manage, do="remove", device=host.page(manage).css_first("[name=device]").attributes["value"])
    assert other.open_link(host.link()).status_code == 403
    other.open_link(host.crew_link("Host link"))
    assert other.open_link(host.link()).location == host.night
