"""A drink limit protects."""

import pytest

from scorekeeper.night import commands as c
from scorekeeper.night.replies import Refusal
from tests.support.evening import Evening


def one_short_of_five():
    evening = Evening(preset="87c").play("ABCD")
    evening.do(c.SetDrinking("B", limit=5))
    evening.do(c.Drink(players=("B",), amount=4))
    return evening


def taken(evening):
    return [evening.night.count(measure, "B") for measure in ("drinks", "chugs", "waterfalls", "marks")]


def test_a_chug_or_a_waterfall_uses_up_the_limit():
    evening = one_short_of_five()
    for cause in ("waterfall", "chug", "waterfall", "plain"):
        evening.do(c.Drink(cause=cause, players=("B",)))
    assert taken(evening) == [4, 0, 1, 3]


def test_a_penalty_that_meets_the_limit_says_so_afterwards():
    evening = one_short_of_five()
    evening.do(c.Drink(cause="order", giver="A", players=("B",), amount=3))
    assert (evening.reply.say, evening.reply.worth_saying) == ("B took 1 drink and 2 marks on A’s order.", True)


@pytest.mark.parametrize("cause", ["plain", "social", "chug"])
def test_putting_a_drink_back_cannot_pass_the_limit(cause):
    evening = one_short_of_five()
    evening.do(c.Drink(cause=cause, players=("B",)))
    undo = evening.undo()
    evening.do(c.Drink(players=("B",)))
    with pytest.raises(Refusal, match="more than B can drink") as refusal:
        evening.do(c.Redo(undo))
    evening.do(refusal.value.reply.fixes[0].command)
    assert taken(evening) == [5, 0, 0, 1]


def test_putting_back_a_join_with_its_drinks_cannot_pass_a_limit_either():
    evening = one_short_of_five()
    joined = evening.do(c.AddPlayers("E", "now"))
    evening.do(c.Drink(cause="order", giver="E", players=("B",), anyway=True))
    with pytest.raises(Refusal) as refusal:
        evening.do(c.Undo(joined))
    undo = evening.do(refusal.value.reply.fixes[0].command)
    evening.do(c.Drink(players=("B",)))
    evening.do(c.Redo(undo))
    assert ("E" in evening.order, taken(evening)[0]) == (True, 5)
