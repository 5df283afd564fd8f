import pytest

from scorekeeper.night import commands as c
from scorekeeper.night.reports.briefing import brief
from scorekeeper.rules import BadInput
from scorekeeper.web.screens.drinks import button_order
from tests.support.evening import Evening


def test_newcomers_enter_at_the_bottom_and_wait_once_somebody_is_out():
    evening = Evening().play("DCBA")
    evening.do(c.AddPlayers("E", "now"))
    evening.do(c.AddPlayers("F", "next"))
    evening.out("A")
    evening.do(c.AddPlayers("G", "now"))
    assert evening.order == "DCBAE"
    evening.out("EBC")
    assert evening.order == "AEBCDFG"


@pytest.mark.parametrize(
    ("out", "leaver", "then", "result"), [("", "B", "AC", "ACD"), ("B", "B", "AC", "BACD"), ("A", "B", "D", "ADCB")]
)
def test_a_leaver_drops_out_keeps_their_place_or_is_demoted(out, leaver, then, result):
    evening = Evening()
    if out:
        evening.out(out)
    evening.do(c.Leave(leaver))
    evening.out(then)
    assert (evening.results, evening.order) == ([result], result.replace(leaver, ""))


@pytest.mark.parametrize(("at_old_position", "order"), [(False, "DCAB"), (True, "DBCA")])
def test_someone_who_sat_out_returns_at_the_bottom_or_their_old_position(at_old_position, order):
    evening = Evening().play("ABCD")
    evening.do(c.Leave("B", sitting_out=True))
    evening.play("DCA")
    evening.do(c.BringBack("B", "now", at_old_position=at_old_position))
    assert evening.order == order


def test_below_three_players_the_round_waits_for_someone_to_join():
    evening = Evening("ABC").play("CBA")
    evening.do(c.Leave("B"))
    with pytest.raises(BadInput, match="three players"):
        evening.out("C")
    evening.do(c.AddPlayers("D", "next"))
    assert evening.play("DCA").results == ["CBA", "DCA"]


def test_no_button_moves_during_a_round():
    evening = Evening().play("DCBA")
    evening.do(c.Leave("A"))
    evening.do(c.AddPlayers("E", "now"))
    assert button_order(evening.night) == list("ABCDE")


def test_names_stay_distinct_and_the_table_holds_thirty():
    evening = Evening()
    for command, cause in (
        (c.AddPlayers("a"), "already at the table"),
        (c.Rename("B", " a "), "“A” and “a” are the same name"),
        (c.Rename("B", "x" * 41), "at most 40"),
        (c.AddPlayers(",".join(f"P{n}" for n in range(27))), "At most 30"),
        (c.Rerank(tuple("ABCC")), "exactly once"),
    ):
        with pytest.raises(BadInput, match=cause):
            evening.do(command)
    assert len(evening.log) == 1


def hands(evening):
    return " ".join(f"{seat.name}{seat.cards}" for seat in brief(evening.night).seats)


def test_the_first_dealer_deals_to_themselves_first():
    evening = Evening("ABCDE")
    evening.do(c.PickDealer("E"))
    assert hands(evening) == "A11 B10 C10 D10 E11"
    assert brief(evening.night).lead == "E leads."


def test_the_presidents_choice_sets_the_direction_and_the_hands():
    evening = Evening("ABCDE", "87c").play("CDEAB")
    assert brief(evening.night).choices == (("first", 11), ("last", 10))
    evening.do(c.ChooseDeal(evening.round, "last"))
    assert hands(evening) == "C10 D10 E10 A11 B11"
    assert brief(evening.night).deal_line == "B deals counterclockwise, themselves first."


def test_where_nobody_moves_dealt_last_starts_on_the_presidents_right():
    evening = Evening("ABCDE", "87c", "seats=stay").play("CAEBD")
    evening.do(c.ChooseDeal(evening.round, "last"))
    assert hands(evening) == "C10 D10 E10 A11 B11"
    assert brief(evening.night).deal_line == "D deals counterclockwise, B first."


def test_the_briefing_names_who_moves_and_who_gives_what():
    briefing = brief(Evening("ABCDE").play("CDEBA").night)
    assert briefing.moves == ("B takes A’s chair.", "A takes B’s chair.")
    assert [gift.sentence for gift in briefing.gifts] == [
        "A gives C their best two cards.",
        "C gives A their lowest two cards.",
        "B gives D their best card.",
        "D gives B their lowest card.",
    ]


@pytest.mark.parametrize("returning", ["AB", "BA", "AE", "EA", "DBC"])
@pytest.mark.parametrize("leaving", [sorted, reversed])
def test_several_who_sat_out_together_all_get_their_old_positions_back(returning, leaving):
    evening = Evening("ABCDE").play("ABCDE")
    for player in leaving(returning):
        evening.do(c.Leave(player, sitting_out=True))
    for player in returning:
        evening.do(c.BringBack(player, "now", at_old_position=True))
    assert evening.order == "ABCDE"


def test_returning_in_the_round_that_one_left_does_not_undo_the_demotion():
    evening = Evening("ABCDE").play("ABCDE")
    evening.out("B")
    evening.do(c.Leave("A", sitting_out=True))
    evening.do(c.BringBack("A", "now", at_old_position=True))
    evening.out("CD")
    assert evening.order == "BCDEA"


def test_a_leave_tapped_before_anybody_was_out_is_no_demotion_when_it_arrives_late():
    evening = Evening()
    evening.out("A")
    evening.do(c.Leave("B"), after=-1)
    evening.out("D")
    assert evening.results == ["ADC"]


def test_a_leave_tapped_in_an_earlier_round_is_no_demotion_in_this_one():
    evening = Evening().play("ABCD")
    evening.out("B")
    evening.do(c.Leave("A"), after=-45_000)
    assert (evening.said(), evening.order) == ("A left.", "BCD")


def test_a_redeal_brings_in_those_who_had_to_wait_but_not_those_who_were_put_off():
    evening = Evening().play("ABCD")
    evening.do(c.AddPlayers("E", "next"))
    evening.out("A")
    evening.do(c.AddPlayers("F", "now"))
    evening.do(c.Redeal(evening.round, ("A",)))
    assert (evening.order, evening.play("ABCDF").order) == ("ABCDF", "ABCDFE")
