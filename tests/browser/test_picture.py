"""The recap's picture holds any names in any font, and leaves by the share sheet, as a file or as text."""

import io
from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_big_screen import NAMES
from tests.support.fonts import each_font
from tests.support.recorder import Recorder
from tests.support.wire import finish_form

# Text that leaves its panel or the picture, or runs into other text.
FAULTS = """() => {
    recap.style.fontFamily = "inherit";
    const [texts, panels] = ["text", "rect"].map((tag) => [...recap.querySelectorAll(tag)]);
    const core = (text) => {
        const [{x, width}, y] = [text.getBBox(), Number(text.getAttribute("y"))];
        return {x, width, y: y - 0.7 * text.getAttribute("font-size"), height: 0.7 * text.getAttribute("font-size")};
    };
    const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    const within = (a, b) => a.x >= b.x && a.x + a.width <= b.x + b.width && a.y + a.height <= b.y + b.height;
    const [cores, grounds] = [texts.map(core), panels.map((panel) => panel.getBBox())];
    const isFaulty = (one) => cores.some((two) => two !== one && meet(one, two))
        || grounds.some((ground) => meet(one, ground) && !within(one, ground));
    return texts.filter((_, at) => isFaulty(cores[at])).map((text) => text.textContent);
}"""
SHEET = """
    navigator.canShare = () => !window.takesNoFiles;
    navigator.share = async ({files, text}) => {
        window.shared = text ?? {name: files[0].name, bytes: new Uint8Array(await files[0].arrayBuffer()).join()};
        throw new DOMException("closed", "AbortError");
    };
"""


def test_no_text_is_cut_off_or_covered(new_phone, server):
    phone = new_phone()
    for names, rounds in ((NAMES[2:5], 2), (NAMES[:8], 5), (NAMES, 14)):
        host, random = Recorder(server.port).seat(names), Random(rounds)
        now, ids = finish_form(host.get(host.night))[0], [*host.ids.values()]
        for _ in range(rounds):
            host.do("InsertRound", before=now, order=random.sample(ids, len(ids)))
        host.make_rule(names[0], "W" * 280).make_rule(names[1], "<b>No</b> 🍺 & no “MMMM” " * 6)
        phone.page.goto(f"{phone.url}/join/{host.code('Watch link')}")
        phone.page.goto(f"{phone.url}{host.night}/recap")
        expect(phone.page.locator(".recap img")).to_be_visible()
        for font in each_font(phone.page):
            assert phone.page.evaluate(FAULTS) == [], (len(names), font)


def test_on_plain_http_it_is_copied_as_text_and_its_image_follows_the_night(new_phone, host):
    guest = new_phone().join(host).follow("Standings").follow("Recap").is_live()
    host.play("Ann Bob Cat Dan")
    first = guest.page.locator(".recap img").get_attribute("src")
    host.play("Cat Ann Dan Bob")
    expect(guest.shows("2 rounds", "#recap").page.locator(".recap img")).not_to_have_attribute("src", first)
    expect(guest.button("Share")).to_be_hidden()
    guest.tap("Copy as text").shows("The text is copied", "#toast").page.goto(f"{guest.url}/")
    box = guest.page.get_by_role("textbox", name="Players")
    box.press("Control+v")
    assert "President so far: Ann (5 points from 2 rounds)\n" in box.input_value()


@pytest.mark.parametrize("takes_files", [True, False])
def test_the_share_sheet_gets_the_picture_or_else_the_text(host, takes_files):
    host.play("Ann Bob Cat Dan").page.add_init_script(f"{SHEET} window.takesNoFiles = {int(not takes_files)};")
    shared = host.open("/recap").tap("Share").page.wait_for_function("() => window.shared").json_value()
    if takes_files:
        picture = Image.open(io.BytesIO(bytes(map(int, shared["bytes"].split(",")))))
        assert shared["name"].startswith("president-") and picture.width == 1200
    else:
        assert "Asshole so far: Dan" in shared
