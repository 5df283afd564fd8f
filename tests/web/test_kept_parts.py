"""The table screen keeps parts of itself between taps, and none of them is ever stale."""

import gc
from random import Random

import pytest
from selectolax.lexbor import LexborHTMLParser

from scorekeeper.night.state import Night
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


def test_drawing_the_table_leaves_no_night_for_the_garbage_collector(host):
    """A template that defines a macro makes a cycle of all that it was given, and a busy server seldom collects."""
    host.play("Ann Bob Cat Dan")
    ids = host.ids
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        for place, name in enumerate(("Bob", "Cat", "Ann"), 1):
            host.tap("GoOut", round=host.round, player=ids[name], place=place)
        gc.collect()
        assert not [each for each in gc.garbage if isinstance(each, Night)]
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
