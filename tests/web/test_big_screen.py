"""What the big screen says, and that its styles keep to what a 2020 TV understands."""

import re

import pytest

from scorekeeper.config import ROOT
from tests.support.phone import words

# Each came after Chromium 68.
TOO_NEW = re.compile(
    r""":(is|has|where|focus-visible)\b | :not\([^)]*[, >] | \b(clamp|min|max|color-mix|conic-gradient)\(
    | [{;]\s*(inset|gap|row-gap|column-gap|aspect-ratio|scale|rotate|translate|text-wrap|container)[\w-]*\s*:
    | [{;]\s*(margin|padding|border)-(block|inline) | \d(dvh|svh|lvh|cq\w+|lh)\b | @(container|layer|property)
    | anywhere | overflow:\s*clip | &""",
    re.VERBOSE,
)


@pytest.mark.parametrize("sheet", ["board", "scenes"])
def test_the_styles_use_nothing_that_chromium_68_lacks(sheet):
    styles = (ROOT / "static" / "css" / f"{sheet}.css").read_text(encoding="utf-8")
    assert [found[0] for found in TOO_NEW.finditer(styles)] == []


@pytest.mark.parametrize("rule", ["a:is(b) {}", "a { inset: 0 }", "a { gap: 0 }", "a { scale: -1 }", "a:not(b, i) {}"])
def test_the_check_notices_what_is_too_new(rule):
    assert TOO_NEW.search(rule)


def test_a_watcher_is_not_told_to_tap_and_whoever_is_out_holds_no_cards(host):
    assert "Tap" not in host.text("/board")
    host.tap("GoOut", round=host.round, player=host.ids["Bob"], place=1)
    board = host.screen("/board")
    assert [words(seat) for seat in board.css(".oval li")] == ["Ann", "Bob out 1st", "Cat", "Dan"]
    assert words(board.css_first(".now")) == "Still holding cards Ann Cat Dan"


def test_a_table_that_is_too_small_says_what_it_waits_for(host):
    for name in ("Ann", "Bob"):
        host.tap("Leave", player=host.ids[name])
    assert "waits for a third player" in words(host.screen("/board").css_first(".now"))
