"""Each setting is declared once, and everything about it follows from that."""

from typing import get_args, get_type_hints

import pytest

from scorekeeper.rules import PRESETS, RefusedSettings, house_rules
from scorekeeper.rules.catalogue import CATALOGUE, Values
from scorekeeper.rules.deal import deal_hands, hand_sizes, spare_cards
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
        ("classic twos-out-of-turn=yes", {"sequences": "yes"}, {"twos": "high", "twos-out-of-turn": "no"}),
        ("classic", {"suit-lock": "yes"}, {"twos": "high", "sets": "same"}),
        ("standard jokers=wild", {"spade-three": "yes"}, {"jokers": "wild-high"}),
        ("college", {"drinks": "no"}, {"powers": "4:see-through"}),
        ("german", {"twos": "clear"}, {"ranks": "7 8 9 10 J Q K A 2"}),
        ("german", {"powers": "4:skip"}, {"ranks": "4 7 8 9 10 J Q K A"}),
        ("classic", {"ranks": "2 3 4 5 6 7 8 9 10 J Q K A"}, {"twos": "high"}),
        ("tycoon", {"ranks": "7 8 9 10 J Q K A"}, {"first-lead": "7d", "spade-three": "no"}),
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


@pytest.mark.parametrize(
    ("key", "typed", "written"),
    [
        ("ranks", "7,8,9,t,j,q,k,a", "7 8 9 10 J Q K A"),
        ("powers", "j:Flip, 8:clear,8:clear", "8:clear,J:flip"),
        ("first-lead", "T♥", "10h"),
        ("points", "30 20 10 0", "30-20-10-0"),
        ("finish", "050-Points", "50-points"),
        ("table-rules", " q:  {0} passes, a=b \r\n\r\n10:30 is last round", "Q: {0} passes, a=b\n10:30 is last round"),
    ],
)
def test_a_setting_with_many_values_is_read_loosely_and_written_one_way(key, typed, written):
    settings = house_rules("standard", ["first-lead=dealer", f"{key}={typed}"])
    assert settings.written()[key] == written
    assert is_written((key, written))
    assert settings.sentence(key) != PRESETS["standard"].sentence(key)


@pytest.mark.parametrize(
    "change",
    [
        *("ranks=8 9 10 J Q K A", "ranks=7 7 9 10 J Q K A 2", "ranks=7 8 9 10 J Q K A *", "powers=*:clear", "powers=8"),
        *("first-lead=3", "first-lead=1c", "points=5", "points=1-2", "points=3-x", "finish=0-rounds", "finish=3"),
        pytest.param("table-rules=" + "x" * 281, id="a long rule"),
        pytest.param("table-rules=" + "\n".join("abcdefghijklm"), id="many rules"),
    ],
)
def test_a_value_outside_its_bounds_is_refused(change):
    with pytest.raises(RefusedSettings):
        house_rules("standard", [change])


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_meets_its_own_needs(preset):
    assert PRESETS["standard"].changed(PRESETS[preset].written()) == PRESETS[preset]


@pytest.mark.parametrize(
    ("titles", "at_three", "at_six"), [("ABC", "ABC", "ABBBBC"), ("ABCD", "ABD", "ABCCCD"), ("ABCDE", "ABE", "ABCCDE")]
)
def test_spare_players_share_the_middle_title(titles, at_three, at_six):
    ladder = house_rules("standard", [f"titles={','.join(titles)}"]).ladder
    assert ["".join(ladder.for_table(players)) for players in (3, 6)] == [at_three, at_six]
    assert ladder.middle == at_six[3]


def test_a_short_pack_and_equal_hands_change_the_deal():
    assert hand_sizes(PRESETS["german"], 5) == [7, 7, 6, 6, 6]
    assert hand_sizes(PRESETS["german"], 8) == [8] * 8
    assert (hand_sizes(PRESETS["daifugo"], 4), spare_cards(PRESETS["daifugo"], 4)) == ([13] * 4, 2)


def test_points_and_streaks_follow_the_settings():
    assert points_by_place(PRESETS["classic"], 4) == [3, 2, 1, 0]
    assert points_by_place(PRESETS["standard"], 4) == [2, 1, 0, 0]
    assert points_by_place(PRESETS["tycoon"], 3) == [30, 20, 10]
    assert points_by_place(PRESETS["daifugo"], 6) == [6, 4, 2, 0, 0, 0]
    assert (wins_for_a_rule(PRESETS["classic"]), wins_for_a_rule(PRESETS["87c"])) == (None, 3)


def test_the_first_player_dealt_gets_the_extra_card():
    assert list(deal_hands(PRESETS["87c"], tuple("ABC"), "B").items()) == [("B", 18), ("C", 17), ("A", 17)]
    assert list(deal_hands(PRESETS["87c"], tuple("ABC"), "B", True).items()) == [("A", 18), ("C", 17), ("B", 17)]
