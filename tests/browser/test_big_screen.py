"""The big screen fits whichever font a TV has."""

import pytest

from tests.support.fonts import each_font

OVERFLOW = """() => [".now", "html"]
  .map((box) => document.querySelector(box))
  .map((box) => box.scrollHeight - box.clientHeight)"""


@pytest.mark.parametrize("players", [5, 8, 15])
def test_the_big_screen_shows_all_of_the_instructions_beside_a_ruling(new_phone, players):
    names = [f"Bartholomew{letter}" for letter in "abcdefghijklmno"[:players]]
    host = new_phone(size=(1920, 1080)).start(",".join(names)).play(" ".join(names[::2] + names[1::2]))
    host.open("/referee?top=5+5&play=4+4").tap("Show the table").open("/board").shows("Latest ruling")
    for font in each_font(host.page):
        assert host.page.evaluate(OVERFLOW) == [0, 0], font
