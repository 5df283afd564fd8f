"""Taps that arrive late, out of order, or by a clock that has jumped."""

from itertools import permutations

import pytest

from scorekeeper.night import commands as c
from scorekeeper.night.replies import Refusal
from scorekeeper.night.tap import Tap
from tests.support.evening import Evening


def deliver(evening, phone, seconds, command, seen=1):
    return evening.take(Tap(command, phone, f"{phone}{seconds}", evening.log[0].at + seconds * 1000, seen))


@pytest.mark.parametrize("players", ["ABCDE", "ABCE", "ABCDEFGH"])
@pytest.mark.parametrize("arriving", [*permutations("xyz")], ids="".join)
def test_finishers_tapped_on_three_phones_in_an_outage_finish_in_that_order(players, arriving):
    evening = Evening(players)
    first_round, tapped = evening.round, {"x": [(60, "E"), (150, "A")], "y": [(90, "C")], "z": [(120, "B")]}
    for phone in arriving:
        for place, (seconds, player) in enumerate(tapped[phone], 1):
            assert deliver(evening, phone, seconds, c.GoOut(first_round, player, place)).status != "refused"
    assert "".join([*evening.results, *evening.night.current.out]).startswith("ECBA")


def test_only_taps_that_contradict_each_other_are_asked_about():
    evening = Evening("ABCDE")
    for phone, seconds, player, place in (("x", 60, "A", 1), ("x", 90, "B", 2)):
        deliver(evening, phone, seconds, c.GoOut(evening.round, player, place))
    assert deliver(evening, "y", 92, c.GoOut(evening.round, "B", 1)).status == "same"  # It missed A.
    reply = deliver(evening, "z", 30, c.GoOut(evening.round, "B", 1))
    assert (reply.status, [fix.label for fix in reply.fixes]) == ("refused", ["Make B 1st"])


def test_a_phone_can_record_rounds_that_the_server_has_not_opened():
    evening = Evening()
    names, seconds = [evening.round, f"{evening.round}+1", f"{evening.round}+2"], 0
    for name, places in zip(names, ["ABC", "DCB", "CAD"], strict=True):
        for place, player in enumerate(places, 1):
            assert deliver(evening, "x", seconds := seconds + 30, c.GoOut(name, player, place)).status == "saved"
    assert evening.results == ["ABCD", "DCBA", "CADB"]


def test_a_tap_for_a_round_that_has_not_opened_waits_and_is_not_put_into_this_one():
    evening = Evening()
    reply = deliver(evening, "x", 60, c.GoOut(f"{evening.round}+1", "A", 1))
    assert (reply.status, reply.may_fit_later, evening.night.current.out) == ("refused", True, ())


def test_a_clock_set_back_changes_no_result():
    evening = Evening("ABCDE", "87c")
    evening.out("A")
    evening.do(c.Leave("E", sitting_out=True))
    evening.now -= 3_600_000
    evening.out("B", phone="two")
    evening.do(c.Drink(cause="social"))
    evening.out("C")
    evening.now -= 3_600_000
    evening.out("D")
    assert (evening.results, evening.night.current.out) == (["ABCDE"], ("D",))
    assert [evening.night.count("drinks", player) for player in "AE"] == [1, 0]
    evening.do(c.End())
    assert evening.night.ended


def test_a_late_social_counts_someone_who_has_sat_out_and_come_back_since():
    evening = Evening(preset="87c")
    evening.do(c.Leave("D", sitting_out=True), after=60_000)
    evening.do(c.BringBack("D", "now"))
    deliver(evening, "x", 30, c.Drink(cause="social"))
    deliver(evening, "x", 70, c.Drink(cause="social"))
    assert [evening.night.count("drinks", player) for player in "CD"] == [2, 1]


def test_putting_back_a_finisher_never_slips_someone_else_ahead_of_them():
    evening = Evening("ABCDE")
    evening.out("A")
    undo = evening.undo()
    evening.out("B")
    with pytest.raises(Refusal, match="B went out 1st"):
        evening.do(c.Redo(undo))
