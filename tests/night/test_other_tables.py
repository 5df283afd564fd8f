"""What other tables' rules do round a round: the fall, the finish line, a revolution and the deal."""

import pytest

from scorekeeper.night import commands as c
from scorekeeper.night.replies import Refusal
from scorekeeper.night.reports.briefing import brief
from scorekeeper.night.reports.finish_line import finish_line
from tests.support.evening import Evening


def tycoon(players="ABCDE", *changes):
    return Evening(players, "tycoon", *changes).play(players)


def test_round_one_has_no_fall():
    assert Evening("ABCD", "tycoon").play("BACD").results == ["BACD"]


def test_a_president_who_is_not_first_comes_last_with_no_tap():
    evening = tycoon()
    evening.out("C")
    assert (evening.night.places, evening.said()) == ({"C": 1, "A": 5}, "C went out 1st.")
    with pytest.raises(Refusal, match="A fell"):
        evening.out("A")
    evening.out("BE")
    assert evening.results[-1] == "CBEDA"


def test_a_president_who_is_first_again_does_not_fall():
    assert tycoon().play("AEDCB").night.rounds[-1].streak == 2


def test_at_three_the_fall_ends_the_round():
    evening = tycoon("ABC")
    evening.out("C")
    assert evening.results[-1] == "CBA"


def test_the_fallen_stay_above_anyone_demoted():
    evening = tycoon()
    evening.out("B")
    evening.do(c.Demote(evening.round, "C"))
    evening.out("D")
    assert evening.results[-1] == "BDEAC"


def test_demoting_or_reordering_the_first_finisher_decides_the_fall_again():
    evening = tycoon()
    evening.out("B")
    evening.do(c.Demote(evening.round, "B"))
    assert evening.night.fallen == ()
    evening.out("AC")
    evening.do(c.ReorderFinishers(evening.round, tuple("AC"), tuple("CA")))
    assert (evening.night.current.out, evening.night.fallen) == (("C",), ("A",))
    evening.do(c.ReorderFinishers(evening.round, ("C",), tuple("AC")))
    assert evening.night.fallen == ()


def test_a_president_tapped_first_on_a_slower_phone_did_not_fall():
    evening = tycoon()
    evening.out("B", after=60_000)
    evening.do(c.GoOut(evening.round, "A", 1), "two", after=-10_000)
    assert (evening.night.current.out, evening.night.fallen) == (tuple("AB"), ())


def test_a_fallen_president_who_leaves_keeps_that_place():
    evening = tycoon()
    evening.out("B")
    evening.do(c.Leave("A"))
    evening.out("CD")
    assert (evening.results[-1], evening.order) == ("BCDEA", "BCDE")


def test_a_table_that_lost_track_may_name_the_fallen_as_last():
    evening = tycoon()
    evening.out("B")
    evening.do(c.ComeLast(evening.round, "A"))
    assert evening.night.rounds[-1].finish == (tuple("BCDEA"), tuple("CDE"))


def test_the_finish_line_counts_unstruck_rounds_and_stops_nobody():
    evening = tycoon("ABCD").play("ABCD")
    assert finish_line(evening.night) is None
    assert finish_line(evening.play("ABCD").night).sentence == "A wins, with 90 points after 3 rounds."
    evening.do(c.StrikeRound(evening.night.rounds[0].id))
    assert finish_line(evening.night) is None
    assert finish_line(evening.play("ABCD", "ABCD").night).winners == ["A"]


def test_equal_totals_share_the_win_at_a_points_line():
    evening = Evening("ABC", "standard", "finish=3-points").play("ABC")
    assert finish_line(evening.night) is None
    assert finish_line(evening.play("BAC").night).winners == ["A", "B"]


def test_a_revolution_is_marked_once_and_ends_with_its_round():
    evening = tycoon("ABC")
    marked = c.MarkRevolution(evening.round, on=True)
    evening.do(marked)
    assert (evening.night.current.revolution, evening.do(marked, "two").status) == (True, "same")
    assert not evening.play("ABC").night.current.revolution
    assert evening.do(marked).status == "same"


def test_a_marked_revolution_ends_with_its_rule_and_with_no_other_change():
    evening = tycoon()
    evening.do(c.MarkRevolution(evening.round, on=True))
    evening.do(c.ChangeSettings(("hands=equal",)))
    assert evening.night.current.revolution
    evening.do(c.ChangeSettings(("revolution=no",)))
    assert not evening.night.current.revolution
    evening.undo()
    assert evening.night.current.revolution


@pytest.mark.parametrize(
    ("preset", "deal", "lead"),
    [
        (
            "german",
            "Use 1 deck: 7 cards for the first two dealt, 6 for the rest.",
            "Whoever holds the 7♦ leads anything.",
        ),
        (
            "french",
            "Use 1 deck: 10 cards each. Set the 2 spare cards aside.",
            "Whoever holds the Q♥ leads anything. If it was set aside, the player dealt first leads.",
        ),
    ],
)
def test_the_briefing_follows_the_pack(preset, deal, lead):
    briefing = brief(Evening("ABCDE", preset).night)
    assert (briefing.deal, briefing.lead) == (f"Anyone deals. {deal}", lead)


def test_without_3s_in_the_pack_nobody_hands_any_out():
    with pytest.raises(Refusal, match="no 3s"):
        Evening("ABCD", "german", "drinks=yes").do(c.Drink(cause="three", players=("A",)))
