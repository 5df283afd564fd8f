"""What the big screen is given to play."""

from scorekeeper.night import commands as c
from scorekeeper.night.reports.scenes import scenes
from tests.support.evening import Evening


def played(evening):
    return [(scene.kind, "".join(scene.players)) for scene in scenes(evening.ledger)]


def test_going_out_is_a_scene_until_it_is_taken_back_or_the_round_ends():
    evening = Evening()
    evening.out("BA")
    assert played(evening) == [("out", "B"), ("out", "A")]
    evening.undo()
    assert played(evening) == [("out", "B")]
    evening.out("CD")
    assert played(evening) == [("round", "B")]


def test_the_finish_line_goes_to_the_leader_and_not_to_the_last_president():
    evening = Evening("ABC", "classic", "finish=3-rounds").play("ABC", "ACB", "BAC")
    assert played(evening) == [("round", "B"), ("winner", "A")]


def test_a_waterfall_leaves_out_whoever_is_not_drinking():
    evening = Evening("ABCD", "87c").play("DCBA")
    evening.do(c.SetDrinking("C", True, None))
    evening.do(c.Drink(evening.round, "waterfall", reverse=True))
    assert played(evening)[-1] == ("waterfall", "ABD")
    assert scenes(evening.ledger)[-1].headline == "Reverse waterfall!"


def test_ending_the_night_plays_everyone_who_shares_the_win():
    evening = Evening("ABC").play("ABC", "BAC")
    evening.do(c.End())
    assert scenes(evening.ledger)[-1].headline == "A and B share the win"
