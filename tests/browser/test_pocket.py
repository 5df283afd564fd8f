"""The static site in a real browser. Building and starting Python are slow, so each test is a long story."""

import gzip
import io
import json
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from zipfile import ZipFile

import pytest
from playwright.sync_api import Error, expect

from scorekeeper.pocket.building.site import publish
from scorekeeper.store.migrate import known_revisions
from tests.browser.conftest import CHROMIUM, FLAGS
from tests.support.handset import Handset
from tests.support.phone import Phone
from tests.support.pocket import build, file_host, kill_browser, open_browser
from tests.support.servers import free_port

STARTS_MS = 60_000
PATH = "our%20club/cards"  # Any path will do.
HELD_BACK = """
const post = Worker.prototype.postMessage, held = [];
Worker.prototype.postMessage = function (message) { held.push(() => post.call(this, message)); };
window.letPythonHear = () => { Worker.prototype.postMessage = post; held.forEach((send) => send()); };
"""
NOTE_SHELVED = """() => {
    const set = Storage.prototype.setItem;
    window.shelved = {};
    Storage.prototype.setItem = function (key, value) {
        if (key.startsWith("tap ")) shelved[key] = value;
        set.call(this, key, value);
    };
}"""
# Not through the outbox, which tabs share, and which would send again a tap that one of them had lost.
DRINK_ON_CUE = """name => {
    const button = document.querySelector(`[aria-label^="Add a drink for ${name}"]`);
    (window.cue = new BroadcastChannel("cue")).onmessage = async () => {
        for (let count = 0; count < 8; count++) {
            const body = new URLSearchParams(new FormData(button.form, button));
            body.set("tap", crypto.randomUUID());
            body.set("csrf_token", document.getElementById("csrf-token").content);
            await fetch(location.href, {method: "POST", body, headers: {"HX-Request": "true"}});
        }
    };
}"""
DAMAGE = """async () => {
    const opening = indexedDB.open((await indexedDB.databases())[0].name);
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const writing = opening.result.transaction("all", "readwrite");
    writing.objectStore("all").put(new Uint8Array(16384).fill(7), 1);
    await new Promise((resolve) => (writing.oncomplete = resolve));
}"""
A_MIGRATION = """
from alembic import op
revision, down_revision = "9999", "{latest}"
def upgrade():
    op.execute("UPDATE crew SET name = 'Migrated'")
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("npm is missing. On Debian: sudo apt-get install npm")
    build(folder := tmp_path_factory.mktemp("site"))
    return folder


class Pocket:
    """One phone's browser, and the host of its site."""

    def __init__(self, playwright, built, folder):
        self.playwright, self.folder, self.port = playwright, folder, free_port()
        self.site = shutil.copytree(built, folder / "www/our club/cards")
        self.origin = f"http://127.0.0.1:{self.port}"
        self.url, self.errors = f"{self.origin}/{PATH}/", []
        self.browser = self.devtools = None

    def hosted(self):
        return file_host(self.folder / "www", self.port)

    def launched(self):
        if not self.browser:
            self.browser = open_browser(self.playwright, self.folder / "profile", CHROMIUM, FLAGS)
            self.browser.set_default_timeout(STARTS_MS)
            self.browser.on("weberror", lambda error: self.errors.append(error.error))
            self.browser.on("console", self._note_console)
            self.browser.on("request", lambda sent: f"{self.origin}/" in sent.url or self.errors.append(sent))
        return self.browser

    def leave_room(self, size):
        self.devtools = self.devtools or self.launched().new_cdp_session(self.browser.pages[0])
        self.devtools.send("Storage.overrideQuotaForOrigin", {"origin": self.origin, "quotaSize": size})

    def open(self, address="", before=""):
        page = self.launched().new_page()
        page.add_init_script(before)
        page.goto(self.url + address)
        page.wait_for_selector(".scripted #screen")
        return Handset(page, self.url)

    def _note_console(self, message):
        if re.search("Content Security|Traceback", message.text) and "Damaged: The nights" not in message.text:
            self.errors.append(message.text)

    def kill(self):
        kill_browser(self.folder / "profile")
        self.close()

    def close(self):
        with suppress(Error, AttributeError):
            self.browser.close()
        self.browser = self.devtools = None


@pytest.fixture
def pocket(playwright, built, tmp_path):
    with closing(Pocket(playwright, built, tmp_path)) as opened:
        yield opened
    assert opened.errors == []


def start(phone):
    phone.page.get_by_role("textbox", name="Players").fill("Ann, Bob, Cat, Dan")
    phone.page.get_by_role("radio", name="87C Style").check()
    return phone.save("Start the night").is_live()


def saved_file(phone, control):
    with phone.page.expect_download() as download:
        phone.press(control)
    return download.value.path().read_bytes()


def upload(phone, summary, content):
    form = phone.page.locator("details", has=phone.page.locator("summary", has_text=summary))
    phone.press(form.locator("summary"))
    form.locator("[type=file]").set_input_files({"name": "file", "mimeType": "text/plain", "buffer": content})
    with phone.leaving():
        phone.press(form.locator("button"))
    return phone


def points(phone):
    return {name: row["Points"] for name, row in phone.follow("Standings").table("Standings").items()}


def test_a_night_with_no_signal_survives_a_killed_browser_and_joins_a_servers_crew(pocket, app):
    assert sum(pack.stat().st_size for pack in pocket.site.glob("packs/*")) < 12_000_000
    with pocket.hosted():
        phone = pocket.open().shows("Ready for use offline")
    start(phone).play("Cat Ann Dan Bob", "Cat Dan Ann Bob").saved().page.evaluate(NOTE_SHELVED)
    shelved = phone.drink("Bob", "Ann").out("Dan").saved().page.evaluate("shelved")
    assert len(shelved) == 3
    pocket.kill()

    # The table is back, and takes a tap, while Python has yet to answer anything.
    # Taps that were saved just before a kill can be on the shelf again, and must show and count once.
    phone = pocket.open(before=f"{HELD_BACK} Object.assign(localStorage, {json.dumps(shelved)});")
    phone.is_at_round(3).shows_place("Dan", 1).shows_total("Bob", 1).shows_total("Ann", 1)
    phone.out("Bob").shows_place("Bob", 2).shows("1 tap is waiting.", "#link").page.evaluate("letPythonHear()")
    phone.saved().is_live().out("Cat").is_at_round(4).hurry()
    assert points(phone) == {"Cat": "7", "Dan": "6", "Ann": "3", "Bob": "2"}
    standings = phone.table("Standings")
    assert [standings[name]["Drinks"] for name in ("Ann", "Bob", "Cat")] == ["1", "1", "0"]
    exported = saved_file(phone, phone.page.get_by_role("link", name="Download JSON"))

    phone.follow("Invite").shows("This night is on one phone")
    link = phone.page.get_by_role("link", name="Rules link").get_attribute("href")
    assert link.startswith(f"{pocket.url}?")  # A file host has no other page.
    phone.jump(link).shows("Exactly as 87C Style").follow("Home")

    host = Phone(app).start()
    host.play("Ann Bob Cat Dan")
    crew = host.crew
    host.upload(exported)
    assert host.crew == crew
    assert [(row[1], row[2], row[-1]) for row in host.rows()] == [
        (name, row["Points"], row["Drinks"]) for name, row in standings.items()
    ]

    # The server's crew comes back the other way, and its record has both nights and their ratings.
    upload(phone, "Import", host.get(f"{crew}/crew.json").data).shows("1 new night")
    phone.shows("Rating").page.close()

    # After a script error the browser sends a form itself, and that reaches the next page's Python.
    phone = pocket.open().is_live()
    with phone.leaving():
        phone.page.evaluate("document.documentElement.classList.remove('scripted')")
        phone.out("Ann")
    phone.shows_place("Ann", 1)


def test_two_tabs_a_full_store_an_update_damage_and_a_backup(pocket):
    with pocket.hosted():
        one = start(pocket.open())
        two = pocket.open().is_live().follow("Drinks")
        one.follow("Drinks")
        for phone, name in ((one, "Ann"), (two, "Bob")):
            phone.page.evaluate(DRINK_ON_CUE, name)
        one.page.evaluate("new BroadcastChannel('cue').postMessage(null)")
        for phone in (one, two):
            phone.shows_total("Ann", 8).shows_total("Bob", 8)
        two.page.close()

        one.follow("Table").out("Cat", "Dan").saved()
        backup = saved_file(one.follow("More"), one.button("Save a backup"))
        (file := pocket.folder / "backup.db").write_bytes(backup)
        with closing(sqlite3.connect(file)) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert database.execute("SELECT count(*) FROM entry WHERE kind = 'Drank'").fetchone() == (16,)

        publish_with_a_migration(pocket.site)
        one.page.close()
        phone = pocket.open().shows("End the night")  # Its last screen.
        phone.page.wait_for_selector(".update-waits")
    pocket.close()

    pocket.leave_room(1)  # Chromium looks again only every half a minute, so this comes before its first write.
    phone = pocket.open().is_live().follow("Table").out("Ann").shows("Not saved: this phone’s storage is full")
    phone.shows("1 tap is waiting").follow("Standings").shows("Nothing counts until").follow("Table")
    pocket.leave_room(10**9)
    phone.saved().is_at_round(2).hurry().follow("More").follow("Home").shows("A new version starts")
    expect(phone.page.locator("body")).not_to_contain_text("Migrated")
    phone.follow("Back to the game").follow("More").save("End the night").saved().page.close()
    pocket.close()
    phone = pocket.open().shows("Migrated")

    phone.page.evaluate(DAMAGE)
    phone.page.reload()
    phone.shows("The nights on this phone are damaged", timeout=STARTS_MS)
    phone.page.get_by_text("Start afresh", exact=True).click()
    phone.tap("Delete them for good").shows("Ready for use offline", timeout=STARTS_MS)
    upload(phone, "Restore a backup", backup).shows("1 new night").follow("Home").follow("Back to the game")
    phone.shows_place("Dan", 2).follow("Drinks").shows_total("Bob", 8)


def publish_with_a_migration(site):
    listed = json.loads((site / "build.json").read_text())["files"]
    files = {file["path"]: gzip.decompress((site / f"packs/{file['sha256']}.bin").read_bytes()) for file in listed}
    with ZipFile(app := io.BytesIO(files["python/app.zip"]), "a") as archive:
        folder = next(name for name in archive.namelist() if "/versions/" in name).rpartition("/")[0]
        archive.writestr(f"{folder}/9999_later.py", A_MIGRATION.format(latest=known_revisions()[-1]))
    publish(site, {}, files | {"python/app.zip": app.getvalue()})
