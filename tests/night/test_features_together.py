"""Where two features meet: the fall, shared places, late taps, leavers, corrections and undo."""

import pytest

from scorekeeper.night import commands as c
from scorekeeper.night.actions.made_rules import exempt_player
from scorekeeper.night.replies import Refusal
from scorekeeper.night.reports.recap import awards
from scorekeeper.night.reports.standings import standings
from scorekeeper.night.validation import validated
from tests.support.evening import Evening

LATE = {"phone": "two", "after": -10_000}


def with_the_fall(players):
    return Evening(players, "classic", "fall=yes").play(players)


def correct_round_one(evening, places):
    first = evening.night.rounds[0]
    return evening.do(c.CorrectRound(first.id, first.places, tuple(places)))


def offered(evening, command, **how):
    with pytest.raises(Refusal) as refusal:
        evening.do(command, **how)
    return refusal.value.reply.fixes[-1].command


def test_a_correction_that_makes_a_later_finisher_president_fells_them_at_once():
    evening = with_the_fall("ABCDEF")
    evening.out("BC")
    correct_round_one(evening, "CABDEF")
    assert evening.night.places == {"B": 1, "C": 6}
    evening.undo()
    assert evening.night.places == {"B": 1, "C": 2, "A": 6}


@pytest.mark.parametrize(
    "repair",
    [
        lambda evening: evening.do(c.Demote(evening.round, "B")),
        lambda evening: evening.do(c.StrikeRound(evening.night.rounds[0].id)),
        lambda evening: correct_round_one(evening, "BACDE"),
    ],
)
def test_a_president_who_fell_and_went_home_never_holds_cards_again(repair):
    evening = with_the_fall("ABCDE")
    evening.out("B")
    evening.do(c.Leave("A"))
    repair(evening)
    assert evening.night.live == list("CDE")


def test_a_president_who_left_before_the_first_finisher_did_not_fall():
    evening = with_the_fall("ABCDE")
    evening.out("B")
    evening.do(c.Leave("A"), **LATE)
    assert (evening.order, evening.night.places) == ("BCDE", {"B": 1})
    assert "redeal" not in evening.reply.say


def test_a_late_tap_that_would_have_saved_the_president_is_asked_about():
    evening = with_the_fall("ABC")
    second = evening.round
    evening.out("B")
    evening.do(offered(evening, c.GoOut(second, "A", 1), **LATE))
    assert evening.results[-1] == "ABC"


@pytest.mark.parametrize("player", "CE")
def test_a_late_tap_from_before_the_winners_is_asked_about_after_the_table_lost_track(player):
    evening = Evening("ABCDE")
    first = evening.round
    evening.out("A")
    evening.do(c.ComeLast(first, "E"))
    assert offered(evening, c.GoOut(first, player, 1), phone="two", after=-30_000).order[:2] == (player, "A")


def test_a_finisher_who_is_taken_back_does_not_keep_the_place_above_the_shared_ones():
    evening = Evening("ABCDE")
    second_place = evening.out("AB")
    evening.do(c.ComeLast(evening.round, "E"))
    evening.do(offered(evening, c.Undo(second_place)))
    assert (evening.results, evening.night.places) == ([], {"A": 1})


def test_taking_back_a_correction_spares_a_round_whose_shared_places_it_only_lists_differently():
    evening = Evening("ABCDE").play("ABCDE")
    correction = correct_round_one(evening, "ACBDE")
    evening.out("A")
    evening.do(c.ComeLast(evening.round, "E"))
    evening.do(c.Undo(correction))
    assert len(evening.results) == 2


def test_nobody_is_named_asshole_for_being_listed_last_among_shared_places():
    evening = Evening("ABCDE")
    evening.out("A")
    evening.do(c.Leave("E"))
    evening.do(c.ComeLast(evening.round, "E"))
    assert evening.said().endswith("A is President, and the table picks its Asshole. E came last.")
    night = evening.play("DABC").night
    assert "Rags to riches" not in [award.title for award in awards(night, standings(night))]


def test_a_title_among_shared_places_exempts_nobody_and_any_of_them_may_be_the_asshole():
    evening = Evening("ABCDE", "87c")
    evening.out("A")
    evening.do(c.ComeLast(evening.round, "E"))
    evening.do(c.MakeRule("A", "No pointing", exempt="president", anyway=True))
    evening.do(c.Leave("A"))
    evening.do(c.Leave("E"))
    assert exempt_player(evening.night, evening.night.rules[0]) is None
    evening.do(c.Drink(evening.round, "slow-clear", ("C",), 2))
    assert evening.night.count("drinks", "C") == 2


def test_a_late_tap_does_not_sit_out_someone_who_has_come_back_since():
    evening = Evening().play("ABCD")
    evening.do(c.Leave("B", sitting_out=True))
    evening.do(c.BringBack("B", "now", at_old_position=True))
    reply = evening.do(c.Leave("B", sitting_out=True), "two", after=-30_000)
    assert evening.order == "ABCD"
    evening.do(reply.fixes[0].command, "two", after=40_000)
    assert evening.order == "ACD"


def test_a_late_tap_does_not_bring_back_someone_who_has_gone_home_since():
    evening = Evening().play("ABCD")
    for command in (c.Leave("B", sitting_out=True), c.BringBack("B", "now"), c.Leave("B")):
        evening.do(command)
    evening.do(c.BringBack("B", "now"), "two", after=-30_000)
    assert evening.order == "ACD"


def test_a_newcomer_added_before_the_first_finisher_plays_though_the_tap_arrives_after():
    evening = Evening().play("CADB")
    evening.out("B")
    evening.do(c.AddPlayers("K", "now"), **LATE)
    evening.out("KCA")
    assert evening.results[-1] == "BKCAD"
    assert validated(evening.log, evening.log) == evening.ledger


@pytest.mark.parametrize(("cause", "giver"), [("three", "B"), ("order", "D"), ("waterfall", "")])
def test_what_is_allowed_only_before_play_is_allowed_for_a_tap_made_then(cause, giver):
    evening = Evening("ABCD", "87c").play("ABCD")
    evening.out("B")
    evening.do(c.Drink(evening.round, cause, ("A",), giver=giver, reverse=cause == "waterfall"), **LATE)
    assert not evening.log[-1].event.against_the_rules


def test_staying_put_too_late_is_not_answered_as_if_the_seats_were_right():
    evening = Evening().play("CADB")
    evening.out("B")
    with pytest.raises(Refusal, match="set them by hand"):
        evening.do(c.StayPut(evening.round), **LATE)


def test_cancelling_a_put_back_restores_what_had_made_room_for_it():
    evening = Evening()
    evening.out("A")
    undo = evening.undo()
    evening.out("B")
    put_back = evening.do(offered(evening, c.Redo(undo)))
    evening.do(c.Undo(put_back))
    assert evening.night.current.out == ("B",)
    assert validated(evening.log, evening.log) == evening.ledger
