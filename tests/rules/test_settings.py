"""Each setting is declared once, and everything about it follows from that."""

from typing import get_args, get_type_hints

import pytest

from scorekeeper.rules import PRESETS, RefusedSettings, house_rules
from scorekeeper.rules.catalogue import CATALOGUE, Values
from scorekeeper.rules.deal import deal_hands
from scorekeeper.rules.declarations import OpenSetting, Titles
from scorekeeper.rules.errors import UnmetNeed
from scorekeeper.rules.points import points_by_place, wins_for_a_rule
from scorekeeper.rules.settings import as_written, is_written, nearest_preset, read_changes, write_changes


@pytest.mark.parametrize("key", CATALOGUE)
def test_every_value_has_a_type_and_a_sentence_and_reads_back(key):
    field = key.replace("-", "_")
    declared = get_type_hints(Values)[field]
    values = [getattr(as_written({key: written}), field) for written in CATALOGUE[key].sentences]
    if not isinstance(CATALOGUE[key], OpenSetting | Titles):
        assert values == ([True, False] if declared is bool else list(get_args(declared)))
    for written in CATALOGUE[key].sentences:
        assert is_written((key, written))
    assert len({PRESETS["87c"].sentence(key, written) for written in CATALOGUE[key].sentences}) == len(values)


@pytest.mark.parametrize(
    ("start", "asked", "offer"),
    [
        ("classic", {"jokers": "high"}, {"twos": "high"}),
        ("standard", {"twos-out-of-turn": "yes"}, {"twos": "clear"}),
        ("classic", {"complete-four": "yes"}, {"social": "yes"}),
        ("classic", {"cheat": "chug"}, {"drinks": "yes"}),
        ("87c", {"drinks": "no"}, {"cheat": "demote"}),
        ("standard jokers=high", {"twos": "clear"}, {"jokers": "none"}),
    ],
)
def test_a_change_that_needs_another_offers_it(start, asked, offer):
    preset, *changes = start.split()
    settings = house_rules(preset, changes)
    with pytest.raises(UnmetNeed) as refusal:
        settings.changed(asked)
    assert refusal.value.offer == offer
    assert settings.changed(asked | offer).changes_from(settings) == asked | offer


def test_stored_settings_are_read_whether_or_not_they_go_together():
    assert as_written({"cheat": "chug", "drinks": "no"}).cheat == "chug"


def test_keys_and_values_are_read_loosely_and_written_one_way():
    settings = house_rules(" 87C ", [" Pass_Locks_Out = YES ", "titles= MOB"])
    changes = settings.changes_from(PRESETS["87c"])
    assert changes == {"pass-locks-out": "yes", "titles": "mob"} == read_changes(write_changes(changes))
    assert nearest_preset(settings) == "87c"
    assert not any(map(is_written, [("equal", "YES"), ("Equal", "yes"), ("equal", "maybe"), ("titles", "A,B,C,D,E")]))


def test_a_table_may_write_its_own_titles():
    settings = house_rules("classic", ["titles=King,Duke; Rag and Bone , 1st Mate,Fool"])
    assert settings.titles == "King, Duke, Rag and Bone, 1st Mate, Fool"
    assert is_written(("titles", settings.titles))
    assert settings.sentence("titles") == "The titles are King, Duke, Rag and Bone, 1st Mate, Fool."
    assert settings.sentence("vice-swap") == "From five players up, the 1st Mate and the Duke swap one."
    assert settings.sentence("lead", "asshole") == "After round 1, the Fool leads."
    assert house_rules("classic", [f"titles={','.join(f'No={n}' for n in range(30))}"]).ladder.asshole == "No=29"
    with pytest.raises(RefusedSettings, match="3 to 30"):
        house_rules("classic", ["titles=King, Fool"])


def test_points_and_streaks_follow_the_settings():
    assert points_by_place(PRESETS["classic"], 4) == [3, 2, 1, 0]
    assert points_by_place(PRESETS["standard"], 4) == [2, 1, 0, 0]
    assert (wins_for_a_rule(PRESETS["classic"]), wins_for_a_rule(PRESETS["87c"])) == (None, 3)


def test_the_first_player_dealt_gets_the_extra_card():
    assert list(deal_hands(PRESETS["87c"], tuple("ABC"), "B").items()) == [("B", 18), ("C", 17), ("A", 17)]
    assert list(deal_hands(PRESETS["87c"], tuple("ABC"), "B", True).items()) == [("A", 18), ("C", 17), ("B", 17)]
