"""Not only that a tap is refused or merged, but on what grounds and with what way out."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.night import commands as c
from scorekeeper.night.actions.made_rules import flagged, owed
from scorekeeper.night.replies import Refusal
from scorekeeper.night.reports.news import news
from scorekeeper.night.state import Finish
from tests.support.evening import Evening, random_command, random_evening


def party(*changes):
    return Evening("ABCDE", "87c", *changes).play("ABCDE")


def fixes_for(evening, command, **how):
    with pytest.raises(Refusal) as refusal:
        evening.do(command, **how)
    return refusal.value.reply.fixes


@given(st.randoms(use_true_random=True))
def test_every_reply_has_words_and_every_fix_is_a_labelled_command(random):
    evening = random_evening(random, 40)
    for _ in range(40):
        try:
            evening.do(random_command(evening, random), "two", random.choice([300, 20_000, -30_000]))
        except Refusal:
            assert evening.reply.say
        assert all(fix.label and isinstance(fix.command, c.Command) for fix in evening.reply.fixes)


def test_the_fix_for_a_contradicted_finisher_puts_them_where_they_were_tapped():
    evening = Evening("ABCDE")
    evening.out("ABC")
    (fix,) = fixes_for(evening, c.GoOut(evening.round, "C", 1), phone="two", after=-50_000)
    evening.do(fix.command)
    assert evening.night.current.out == tuple("CAB")


def test_a_tap_for_a_redealt_round_is_offered_the_next_place_in_this_one():
    evening = Evening("ABCDE")
    misdealt = evening.round
    evening.do(c.Redeal(misdealt))
    evening.out("A")
    (fix,) = fixes_for(evening, c.GoOut(misdealt, "B", 1))
    assert fix == ("Record B as 2nd in round 1", c.GoOut(evening.round, "B", 2, sure=True))


def test_a_late_tap_by_the_last_player_is_asked_about_once_the_next_round_has_begun():
    evening = Evening()
    first_round = evening.round
    evening.play("ABCD").out("B")
    (fix,) = fixes_for(evening, c.GoOut(first_round, "D", 1), phone="two", after=-70_000)
    assert (fix.label, evening.results) == ("Make D 1st in round 1", ["ABCD"])


def test_a_late_demotion_leaves_the_others_places_shared():
    evening = Evening("ABCDEF")
    first_round = evening.round
    evening.out("A")
    evening.do(c.ComeLast(first_round, "F"))
    evening.do(fixes_for(evening, c.Demote(first_round, "C"))[0].command)
    assert evening.night.rounds[0].finish == Finish(tuple("ABDEFC"), tuple("BDE"))


@pytest.mark.parametrize(
    ("first", "second", "is_one"),
    [
        (c.Drink(players=("B",)), c.Drink(cause="pass", players=("B",)), True),
        (c.Drink(players=("B",)), c.Drink(players=("C",)), False),
        (c.Drink(players=("B",)), c.Drink(players=("B",), amount=2), False),
        (c.Drink(cause="social"), c.Drink(cause="waterfall"), False),
        (c.Drink(cause="social"), c.Drink(players=tuple("ABCDE")), False),
        (c.Drink(players=tuple("ABCDE")), c.Drink(cause="social"), False),
        (c.Drink(cause="order", giver="A", players=("B",)), c.Drink(players=("B",)), False),
        (c.Rename("B", "Bo"), c.Drink(players=("B",)), False),
    ],
)
def test_two_phones_count_once_only_for_the_same_penalty(first, second, is_one):
    evening = party()
    evening.do(first)
    evening.do(second, "two", after=1_000)
    assert evening.reply.status == ("same" if is_one else "saved")


def test_a_drink_and_the_mark_that_it_would_now_be_are_the_same_penalty():
    evening = party()
    evening.do(c.SetDrinking("B", limit=1))
    evening.do(c.Drink(players=("B",)))
    assert evening.do(c.Drink(players=("B",)), "two", after=1_000).status == "same"


@pytest.mark.parametrize(("reverse", "chain"), [(False, "ABCDE"), (True, "EDCBA")])
def test_a_waterfall_runs_down_the_pecking_order_or_back_up_it(reverse, chain):
    evening = party()
    evening.do(c.Drink(cause="waterfall", reverse=reverse))
    assert "".join(share.player for share in evening.log[-1].event.shares) == chain


def test_penalties_within_the_rules_meet_no_objection_and_the_next_three_does():
    evening = party()
    evening.do(c.Drink(cause="slow-clear", players=("E",), amount=3))
    evening.do(c.Drink(cause="three", players=("A", "B"), amount=2))
    with pytest.raises(Refusal, match="5 3s this round"):
        evening.do(c.Drink(cause="three", players=("A",)))


def test_only_a_table_whose_cheats_chug_records_a_chug_without_a_word():
    with pytest.raises(Refusal, match="demoted and does not chug"):
        party("cheat=demote").do(c.Drink(cause="chug", players=("A",)))


def test_among_shared_places_anyone_may_order_anyone():
    evening = Evening("ABCDE", "87c")
    evening.out("A")
    evening.do(c.ComeLast(evening.round, "E"))
    evening.do(c.Drink(cause="order", giver="D", players=("B",)))
    with pytest.raises(Refusal, match="below the giver"):
        evening.do(c.Drink(cause="order", giver="B", players=("A",)))


def test_once_the_night_has_ended_no_earlier_action_can_be_undone():
    evening = party()
    drink = evening.do(c.Drink(players=("A",)), "two")
    evening.do(c.End())
    with pytest.raises(Refusal, match="has ended"):
        evening.do(c.Undo(drink), "two")


@pytest.mark.parametrize(
    ("rounds", "change", "redeal"),
    [
        (["CDEAB"], "decks=2", True),
        (["CEDAB"], "seats=stay", True),
        (["CDEAB"], "skip=none", False),
        (["CDEAB"], "first-lead=dealer", False),
        (["CDEAB"], "deal=clockwise", True),
        ([], "first-lead=dealer", True),
        ([], "deal=clockwise", False),
    ],
)
def test_a_change_of_house_rules_says_to_redeal_exactly_when_it_changes_the_deal(rounds, change, redeal):
    evening = Evening("ABCDE", "87c").play(*rounds)
    evening.do(c.ChooseDeal(evening.round, "last"))
    evening.do(c.ChangeSettings((change,)))
    assert ("redeal" in evening.reply.say, evening.night.current.deal_changed) == (redeal, redeal)


@pytest.mark.parametrize("said", ["with the name", "afterwards"])
def test_a_table_that_says_the_cards_are_not_dealt_is_not_told_to_redeal(said):
    evening = Evening("ABCDE").play("ABCDE")
    evening.do(c.AddPlayers("F,G", "now" if said == "with the name" else "next"))
    if said == "afterwards":
        evening.do(evening.reply.fixes[0].command)
    assert evening.order == "ABCDEFG"
    assert "redeal" not in evening.reply.say and not evening.night.current.deal_changed
    evening.do(c.Leave("A"))
    assert "redeal" in evening.reply.say and evening.night.current.deal_changed


def test_a_late_word_that_the_cards_are_not_dealt_does_not_lift_a_call_to_redeal():
    evening = Evening("ABCDE").play("ABCDE")
    seen = evening.ledger.seq
    evening.do(c.Leave("E"))
    evening.do(c.AddPlayers("F", "now"), "two", after=-10_000, seen=seen)
    assert evening.order == "ABCDF" and "redeal" in evening.reply.say and evening.night.current.deal_changed


@pytest.mark.parametrize("rounds", [[], ["ABC"]])
def test_a_newcomer_who_is_seated_without_asking_may_need_a_redeal(rounds):
    evening = Evening("ABC").play(*rounds)
    evening.do(c.Leave("C"))
    evening.do(c.AddPlayers("D", "next"))
    assert "redeal" in evening.reply.say and evening.night.current.deal_changed


@pytest.mark.parametrize("struck", [0, 1, 3])
def test_a_rule_keeps_its_streak_when_a_round_in_or_beside_it_is_struck(struck):
    evening = Evening("ABC", "87c", "streak-rule=2").play("ABC", "ABC")
    (earned,) = owed(evening.night)
    evening.do(c.MakeRule("A", "No pointing", round=earned.round, wins=earned.wins))
    evening.play("ABC", "ABC", "BAC").do(c.StrikeRound(evening.night.rounds[struck].id))
    assert (flagged(evening.night), owed(evening.night)) == (set(), [])


def test_a_chug_is_one_whatever_amount_is_sent_and_uses_up_one_of_a_limit():
    evening = party()
    evening.do(c.SetDrinking("B", limit=2))
    evening.do(c.Drink(cause="chug", players=("B",), amount=5))
    evening.do(c.Drink(players=("B",), amount=3))
    assert [evening.night.count(measure, "B") for measure in ("chugs", "drinks", "marks")] == [1, 1, 2]


def test_the_tally_keeps_each_cause_and_what_was_given_even_for_a_late_penalty():
    evening = party()
    evening.do(c.SetDrinking("C", not_drinking=True))
    evening.do(c.Drink(evening.night.rounds[0].id, "order", ("B", "C"), 2, giver="A"))
    evening.do(c.Drink(players=("B",)))
    count = evening.night.count
    assert (count("drinks", "B"), count("drinks", "B", "order"), count("given", "A")) == (3, 2, 4)


def test_a_broken_rule_costs_its_own_penalty_and_spares_only_whoever_is_exempt():
    evening = party()
    rule = evening.do(c.MakeRule("A", "No pointing", penalty=3, exempt="maker", anyway=True))
    evening.do(c.Drink(cause="broken-rule", rule=rule, players=("B",)))
    assert evening.night.count("drinks", "B") == 3
    with pytest.raises(Refusal, match="A is exempt"):
        evening.do(c.Drink(cause="broken-rule", rule=rule, players=("A",)))


def test_a_reverse_waterfall_is_for_the_deal_only():
    evening = party()
    evening.out("B")
    evening.do(c.Drink(cause="waterfall"))
    with pytest.raises(Refusal, match="only while dealing"):
        evening.do(c.Drink(cause="waterfall", reverse=True))


def test_a_second_rule_for_one_streak_or_one_for_none_is_asked_about():
    evening = party().play("ABCDE", "ABCDE")
    (earned,) = owed(evening.night)
    evening.do(c.MakeRule("A", "One", round=earned.round, wins=3))
    for maker, grounds in (("A", "already made a rule"), ("B", "not owed one")):
        with pytest.raises(Refusal, match=grounds) as refusal:
            evening.do(c.MakeRule(maker, "Two", round=earned.round, wins=3))
        evening.do(refusal.value.reply.fixes[0].command)
    assert len(evening.night.rules) == 3


def test_a_finisher_can_be_made_not_out_unless_they_have_left():
    evening = party()
    evening.out("AB")
    evening.do(c.ReorderFinishers(evening.round, tuple("AB"), ("A",)))
    evening.do(c.Leave("A"))
    with pytest.raises(Refusal, match="has left the table"):
        evening.do(c.ReorderFinishers(evening.round, ("A",), ()))
    assert "B" in evening.night.live


def test_dealing_in_and_reopening_each_count_once():
    evening = party()
    evening.do(c.AddPlayers("F", "next"))
    for command in (c.DealIn(evening.round), c.End(), c.Reopen()):
        evening.do(command)
        assert evening.do(command, "two").status == "same"
    assert (evening.order, evening.night.ended) == ("ABCDEF", False)


@pytest.mark.parametrize(
    ("command", "said"),
    [(c.Drink(cause="chug", players=("E",)), "E chugged for cheating."), (c.Drink(cause="waterfall"), "Waterfall!")],
)
def test_a_penalty_that_changes_no_total_on_the_seats_is_confirmed_in_words(command, said):
    evening = party()
    evening.do(command)
    assert (evening.reply.say, evening.reply.worth_saying) == (said, True)


def test_the_history_explains_why_two_players_went_out_first():
    evening = party()
    evening.do(c.GoOut(evening.round, "B", 1), after=60_000)
    evening.do(c.GoOut(evening.round, "C", 1), "two", after=-20_000)
    assert evening.said() == "C went out 1st. That tap arrived late, so later finishers moved down."


def test_two_players_are_not_both_called_last():
    evening = party()
    evening.out("A")
    evening.do(c.Leave("B"))
    evening.do(c.ComeLast(evening.round, "C"))
    assert evening.said().startswith("C was left holding cards.") and evening.said().endswith("B came last.")


def test_two_players_are_not_told_to_redeal():
    evening = Evening("ABC").play("ABC")
    evening.do(c.Leave("B", sitting_out=True))
    assert evening.reply.say == "B is sitting out. A round needs three players."


@pytest.mark.parametrize(
    ("rounds", "result"), [([], ""), (["BAC"], " B wins!"), (["BAC", "ABC"], " A and B share the win!")]
)
def test_every_phone_is_told_who_won_the_night(rounds, result):
    evening = Evening("ABC").play(*rounds)
    evening.do(c.End())
    assert news(evening.ledger).text.replace("\u2068", "").replace("\u2069", "") == f"The night has ended.{result}"
