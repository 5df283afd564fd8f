"""The table screen keeps parts of itself between taps, and none of them is ever stale."""

from random import Random

import pytest
from selectolax.lexbor import LexborHTMLParser

from scorekeeper.web.access.gate import Visit
from scorekeeper.web.screens import SCREENS
from scorekeeper.web.screens.view import View, render
from scorekeeper.web.services import services_of
from tests.support.evening import random_evening


@pytest.mark.parametrize("seed", range(6))
def test_after_any_tap_the_table_is_as_if_drawn_afresh(app, seed):
    def drawn(evening, night_id):
        view = View(services_of(app), Visit(night_id, "crew", "player", "", evening.ledger), "")
        return render(SCREENS["table"], view).replace(night_id, "night")

    def check(evening):
        html = drawn(evening, f"kept{seed}")
        assert html == drawn(evening, f"fresh{seed}-{evening.taps}")
        play = LexborHTMLParser(html).css_first("#play")
        assert not play or all(name.count("data-") <= 1 for name in play.attributes)  # None has run into the next.

    random_evening(Random(seed), 200, check)
