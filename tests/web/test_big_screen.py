"""What the big screen says, and that its styles keep to what a 2020 TV understands."""

import re

import pytest

from scorekeeper.config import ROOT
from tests.support.phone import Phone, words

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


def test_names_stand_out_in_the_instructions_and_stay_text(app):
    names = ["Ann", "Ann (B)", "<i>&"]
    host = Phone(app).start("\n".join(names))
    host.tap("InsertRound", before=host.round, order=[*host.ids.values()])
    swap = host.screen("/board").css_first(".gift")
    assert [name.text() for name in swap.css(".coloured")] == ["<i>&", "Ann"]
    assert "Ann (B)" in [name.text() for name in host.screen("/board").css(".steps .coloured")]


def test_nobody_is_first_before_a_round_and_a_ruling_goes_with_its_round(host):
    assert {words(cell) for cell in host.screen("/board").css(".scores td:first-child")} == {"–"}
    host.tap("ShowRuling", question="top=5+5&play=4+4")
    assert "Latest ruling" in host.text("/board")
    assert "Latest ruling" not in host.play("Ann Bob Cat Dan").text("/board")
