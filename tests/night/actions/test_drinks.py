import pytest

from scorekeeper.night import commands as c
from scorekeeper.night.actions.drinks import may_order
from scorekeeper.night.actions.made_rules import exempt_player, flagged, owed
from scorekeeper.night.replies import Refusal
from scorekeeper.night.tally import Column
from tests.support.evening import Evening


def party(*rounds):
    return Evening("ABCD", "87c").play(*rounds)


def make_rule(evening, **terms):
    earned = owed(evening.night)[-1]
    return evening.do(c.MakeRule(earned.player, "No pointing", round=earned.round, wins=earned.wins, **terms))


@pytest.mark.parametrize(
    ("rounds", "drink", "rule"),
    [
        ([], c.Drink(cause="waterfall"), "In round 1"),
        (["ABCD"], c.Drink(cause="order", players=("A",), giver="B"), "below the giver"),
        (["ABCD"], c.Drink(cause="slow-clear", players=("A",)), "Only the Asshole"),
        ([], c.Drink(cause="three", players=("A",), amount=5), "only 4 in 1 deck"),
        ([], c.Drink(cause="three", players=("A",), giver="A"), "another player"),
    ],
)
def test_an_entry_against_the_rules_says_which_and_can_be_recorded_anyway(rounds, drink, rule):
    evening = party(*rounds)
    with pytest.raises(Refusal, match=rule) as refusal:
        evening.do(drink)
    evening.do(refusal.value.reply.fixes[0].command)
    assert evening.said().endswith("Recorded against the rules.")


def test_orders_go_down_but_the_asshole_may_order_anyone_while_dealing():
    evening = party("ABCD")
    assert ["".join(may_order(evening.night, giver)) for giver in "ABCD"] == ["BCD", "CD", "D", "ABC"]
    evening.out("C")
    assert ["".join(may_order(evening.night, giver)) for giver in "ABCD"] == ["BCD", "CD", "D", ""]


@pytest.mark.parametrize(
    ("cause", "phone", "after", "total"),
    [("plain", "two", 5000, 1), ("plain", "two", -4000, 1), ("plain", "two", 5001, 2), ("plain", "one", 100, 2),
     ("social", "two", 100, 1), ("three", "two", 100, 2), ("order", "two", 100, 2)],
)  # fmt: skip
def test_one_event_tapped_on_two_phones_counts_once(cause, phone, after, total):
    evening, drink = party("ABCD"), c.Drink(cause=cause, players=("B",), giver="A" * (cause == "order"))
    evening.do(drink)
    answer = evening.do(drink, phone, after)
    assert evening.night.count("drinks", "B") == total
    if total == 1:
        evening.do(answer.fixes[0].command, phone, 0)
        assert evening.night.count("drinks", "B") == 2


def test_past_a_limit_or_for_a_non_drinker_penalties_are_marks_and_each_entry_keeps_which():
    evening = party("ABCD")
    evening.do(c.SetDrinking("B", limit=2))
    evening.do(c.SetDrinking("C", not_drinking=True))
    evening.do(c.Drink(cause="order", giver="A", players=("B",), amount=3))
    assert evening.said() == "B took 2 drinks and 1 mark on A’s order."
    evening.do(c.Drink(cause="waterfall"))
    evening.do(c.SetDrinking("C"))
    tally = evening.night.tally
    assert tally[Column("drinks")] == {"B": 2} and tally[Column("marks")] == {"B": 2, "C": 1}
    assert tally[Column("waterfalls")] == {"A": 1, "D": 1}


def test_a_drink_that_arrives_late_counts_in_the_round_it_was_tapped_in():
    evening = party("ABCD")
    evening.do(c.Drink(evening.night.rounds[0].id, players=("B",)))
    assert (evening.night.rounds[0].tally, evening.night.current.tally) == ({Column("drinks"): {"B": 1}}, {})


def test_a_rule_is_earned_once_at_three_wins_and_again_at_six():
    evening, seen = party(), []
    for wins in range(1, 8):
        seen.append(bool(owed(evening.play("ABCD").night)))
        if wins in (4, 6):
            make_rule(evening)
    assert seen == [False, False, True, True, False, True, False]


@pytest.mark.parametrize(("exempt", "player"), [("nobody", None), ("maker", "A"), ("president", "B")])
def test_an_exemption_for_the_office_moves_and_one_for_the_person_stays(exempt, player):
    evening = party(*["ABCD"] * 3)
    make_rule(evening, exempt=exempt)
    assert exempt_player(evening.play("BACD").night, evening.night.rules[0]) == player


def test_a_rule_is_flagged_exactly_while_its_streak_is_gone():
    evening = party(*["ABCD"] * 3)
    rule = make_rule(evening)
    evening.do(c.InsertRound(evening.night.rounds[0].id, tuple("ABCD")))
    assert (flagged(evening.night), owed(evening.night)) == (set(), [])
    second = evening.night.rounds[1]
    evening.do(c.CorrectRound(second.id, second.places, tuple("BACD")))
    assert flagged(evening.night) == {rule}
    evening.do(c.SettleRule(rule, keep=True))
    assert (flagged(evening.night), len(evening.night.rules_in_force)) == (set(), 1)


def test_with_drinks_off_a_broken_rule_is_a_mark_and_a_cheat_is_demoted():
    evening = party(*["ABCD"] * 3)
    rule = make_rule(evening)
    evening.do(c.ChangeSettings(("drinks=no",)))
    evening.do(c.Drink(cause="broken-rule", rule=rule, players=("B",)))
    assert (evening.said(), evening.night.settings.cheat) == ("B took 1 mark for breaking a rule.", "demote")


def test_joining_two_streaks_earns_no_extra_rule():
    evening = party(*["ABCD"] * 3)
    make_rule(evening)
    make_rule(evening.play("BACD", *["ABCD"] * 3))
    evening.do(c.StrikeRound(evening.night.rounds[3].id))
    assert owed(evening.night) == []


def test_a_typed_rule_and_a_different_suggestion_are_asked_about():
    evening = Evening(preset="87c")
    with pytest.raises(Refusal, match="Which is it") as refusal:
        evening.do(c.MakeRule("A", "Mine", "No pointing", anyway=True))
    for fix in refusal.value.reply.fixes:
        evening.do(fix.command)
    assert [rule.made.text for rule in evening.night.rules] == ["Mine", "No pointing"]


@pytest.mark.parametrize(("before_the_end", "drinkers"), [(10_000, "ABCE"), (70_000, "ABC"), (90_000, "ABCD")])
def test_a_late_social_is_for_those_who_were_there_when_it_was_tapped(before_the_end, drinkers):
    evening = party()
    first_round = evening.round
    evening.out("A")
    evening.do(c.Leave("D"))
    evening.do(c.AddPlayers("E", "now"))
    evening.do(c.Drink(players=("A",), cause="chug"))
    evening.do(c.Rename("A", "Ann"))
    evening.out("B")
    evening.do(c.Drink(first_round, "social"), after=-before_the_end)
    assert evening.night.rounds[0].tally[Column("drinks")] == dict.fromkeys(drinkers, 1)


def test_saving_a_limit_or_the_tick_box_leaves_the_other_as_another_phone_set_it():
    evening = party()
    evening.do(c.SetDrinking("B", not_drinking=True, was_not_drinking=False))
    evening.do(c.SetDrinking("B", limit=5, was_not_drinking=False), "two")
    assert (evening.night.players["B"].drinking, evening.night.players["B"].limit) == (False, 5)
    evening.do(c.SetDrinking("B", was_not_drinking=True))
    assert (evening.night.players["B"].drinking, evening.night.players["B"].limit) == (True, 5)
