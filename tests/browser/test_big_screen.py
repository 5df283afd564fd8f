"""The big screen fits whichever font a TV has."""

import base64
from pathlib import Path

import font_source_sans_pro
import pytest

WIDE, NARROW = "DejaVu Sans", "Source Sans Pro"
ADD_FONT = """async ([family, file]) => {
  const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
  document.fonts.add(await new FontFace(family, bytes).load());
}"""
HAS_FONT = "family => new FontFace(family, `local('${family}')`).load().then(() => true, () => false)"
OVERFLOW_IN = """family => {
  for (const element of document.querySelectorAll("body, h1")) element.style.fontFamily = family;
  return [".now", "html"].map((box) => document.querySelector(box)).map((box) => box.scrollHeight - box.clientHeight);
}"""


@pytest.mark.parametrize("players", [5, 8, 15])
def test_the_big_screen_shows_all_of_the_instructions_beside_a_ruling(new_phone, players):
    names = [f"Bartholomew{letter}" for letter in "abcdefghijklmno"[:players]]
    host = new_phone(size=(1920, 1080)).start(",".join(names)).play(" ".join(names[::2] + names[1::2]))
    host.open("/referee?top=5+5&play=4+4").tap("Show the table").open("/board").shows("Latest ruling")
    narrow = Path(font_source_sans_pro.font_files_otf["SourceSansPro"]).read_bytes()
    host.page.evaluate(ADD_FONT, [NARROW, base64.b64encode(narrow).decode()])
    assert host.page.evaluate(OVERFLOW_IN, NARROW) == [0, 0]
    if not host.page.evaluate(HAS_FONT, WIDE):
        pytest.skip("DejaVu Sans is missing. On Debian or Ubuntu: sudo apt-get install fonts-dejavu-core")
    assert host.page.evaluate(OVERFLOW_IN, WIDE) == [0, 0]
