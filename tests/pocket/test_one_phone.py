"""The phone's own templates and the screens that it keeps, in this Python."""

import json
import re
from urllib.parse import urlencode

import pytest
from selectolax.lexbor import LexborHTMLParser

from scorekeeper.pocket.phone import create_phone_app
from scorekeeper.pocket.tab import Tab
from scorekeeper.web.services import services_of

FORM = json.dumps([["Content-Type", "application/x-www-form-urlencoded"]])


class Body(bytes):
    def to_bytes(self):
        return bytes(self)


class Page:
    def __init__(self, tab, address, **form):
        head, body = tab.answer("POST" if form else "GET", address, FORM, Body(urlencode(form).encode()))
        self.tab, self.head, self.html = tab, json.loads(head), LexborHTMLParser(body)
        self.address, self.status = self.head["address"], self.head["status"]

    def post(self, **form):
        hidden = {name: self.html.css_first(f"[name={name}]").attributes["value"] for name in ("csrf_token", "tap")}
        return Page(self.tab, self.address, **hidden, **form)


@pytest.fixture
def table(tmp_path):
    """Under a path that is also one of the app's own."""
    app = create_phone_app("https://host.test/n/", tmp_path)
    yield Page(Tab(app), "/n/").post(players="Ann, Bob, Cat", rules="87c")
    services_of(app).database.close()


def test_no_link_leads_to_a_missing_page_or_asks_for_another_phone(table):
    seen, waiting = set(), ["/n/", "/n/nowhere", table.address]
    while waiting:
        if (address := waiting.pop()).partition("?")[0] in seen:
            continue
        seen.add(address.partition("?")[0])
        page = Page(table.tab, address)
        assert page.status == (404 if address == "/n/nowhere" else 200), address
        assert not re.search(r"/join|scorekeeper nights|join it|a TV|Wi-Fi|this server", page.html.html), address
        links = [link.attributes["href"] for link in page.html.css("a[href^='/']:not([target])")]
        waiting += [link.partition("#")[0] for link in links]
    assert {"invite", "manage", "moves", "standings", "rules"} <= {address.rpartition("/")[2] for address in seen}


def test_the_next_opening_gets_the_running_nights_table_and_last_screen(table):
    def kept(showing):
        screens = json.loads(table.tab.screens(showing))
        return screens["last"], set(screens["pages"])

    night, standings = table.address, f"{table.address}/standings"
    assert kept(standings) == (standings, {night, standings})
    assert kept("/n/") == kept(f"{night}/night.json") == kept(f"{night}/nowhere") == (night, {night})
    table.post(do="End")
    assert json.loads(table.tab.screens(standings)) == {"last": "", "pages": {}, "taps": [], "busyUntil": 0}
