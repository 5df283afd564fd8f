"""The rulebook says what one table plays, and nothing that it does not."""

import re

import pytest

from scorekeeper.referee.glossary import glossary
from scorekeeper.referee.rulebook import OWN_WORDS, rulebook
from scorekeeper.rules import PRESETS, house_rules
from scorekeeper.rules.settings import FIRST_PRESETS


def whole(settings):
    return " ".join(entry.text for section in rulebook(settings).values() for entry in section)


@pytest.mark.parametrize("preset", FIRST_PRESETS)
def test_a_table_reads_nothing_of_other_tables_rules(preset):
    assert not re.findall("revolution|sequence|power|suit|foul|3♠", whole(PRESETS[preset]), re.I)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_rule_that_differs_from_the_plain_game_has_an_entry_of_its_own(preset):
    ids = [entry.id for section in rulebook(PRESETS[preset]).values() for entry in section]
    assert len(set(ids)) == len(ids)
    assert set(PRESETS[preset].changes_from(PRESETS["standard"])) <= set(ids)


def test_the_fine_print_follows_the_settings():
    daifugo, german = whole(PRESETS["daifugo"]), whole(house_rules("german", ["drinks=yes", "jokers=wild"]))
    assert "never a straight" not in daifugo and "extra cards" not in daifugo
    assert "If the 3♦ was set aside" in daifugo
    assert "each 3" not in german and "just above the ace" in german and "quickest holder of a 7♦" in german


def test_rules_in_words_are_listed_first_and_stay_text():
    book = rulebook(house_rules("standard", ["table-rules=7: Pass {t.x} left\nNo meetings"]))
    assert next(iter(book)) == OWN_WORDS
    assert [entry.text for entry in book[OWN_WORDS][:2]] == ["7s: “Pass {t.x} left”", "“No meetings”"]


def test_only_a_table_with_rude_titles_reads_of_slumming():
    assert [preset for preset in FIRST_PRESETS if "Slumming" in glossary(PRESETS[preset])] == ["classic", "87c"]
    assert "Slumming" not in glossary(house_rules("87c", ["titles=King, Duke, Fool"]))
