import pytest

from scorekeeper.night import commands as c
from scorekeeper.night.replies import Refusal
from tests.support.evening import Evening


def refused(evening, command, text, **how):
    with pytest.raises(Refusal, match=text) as refusal:
        evening.do(command, **how)
    return refusal.value.reply.fixes


def test_the_last_place_is_inferred_and_the_titles_are_announced():
    evening = Evening()
    evening.out("CAD")
    assert (evening.results, evening.order) == (["CADB"], "CADB")
    assert evening.said() == "D went out 3rd, ending round 1. C is President and B is Asshole."


@pytest.mark.parametrize(
    ("player", "after", "counts"), [("A", 599, False), ("A", 600, True), ("D", 14_999, False), ("D", 15_000, True)]
)
def test_a_bounce_or_a_tap_on_the_last_player_does_not_land_in_the_next_round(player, after, counts):
    evening = Evening().play("ABCD")
    answer = evening.out(player, after=after)
    assert evening.night.current.out == (player,) * counts
    if not counts:
        evening.do(answer.fixes[0].command, after=0)
        assert evening.night.current.out == (player,)


@pytest.mark.parametrize(
    ("player", "phone", "after", "counts"),
    [("C", "two", 4_999, False), ("C", "two", 5_000, True), ("C", "one", 600, True), ("B", "two", 600, True)],
)
def test_a_second_phone_tapping_the_final_finisher_does_not_start_the_next_round(player, phone, after, counts):
    evening = Evening().play("ABCD")
    evening.out(player, phone=phone, after=after)
    assert evening.night.current.out == (player,) * counts


def test_the_new_asshole_can_go_out_second_at_once():
    evening = Evening().play("ABCD")
    evening.out("AD", after=1000)
    assert evening.night.current.out == ("A", "D")


def test_the_same_finisher_from_two_phones_counts_once_even_after_the_round():
    evening = Evening()
    first_round = evening.round
    evening.play("ABCD")
    for place, player in enumerate("ABCD", 1):
        assert "already" in evening.do(c.GoOut(first_round, player, place), "two", after=3000).say
    assert len(evening.log) == 4


def test_a_tap_that_contradicts_a_finished_round_offers_a_correction_and_never_spills_over():
    evening = Evening()
    first_round = evening.round
    evening.play("ABCD")
    (fix,) = refused(evening, c.GoOut(first_round, "A", 3), "round 1 is over", after=-1)
    evening.do(fix.command)
    assert (evening.results, evening.night.current.out) == (["BCAD"], ())


def test_a_phone_that_missed_the_end_of_a_round_can_move_its_later_taps_to_this_one():
    evening = Evening()
    first_round = evening.round
    evening.play("ABCD")
    evening.do(refused(evening, c.GoOut(first_round, "A", 1), "had ended when you tapped")[0].command)
    evening.do(refused(evening, c.GoOut(first_round, "C", 2), "had ended when you tapped")[0].command)
    assert (evening.results, evening.night.current.out) == (["ABCD"], ("A", "C"))


def test_a_late_redeal_or_ending_asks_before_it_wipes_out_later_play():
    evening = Evening()
    evening.out("AB")
    (fix,) = refused(evening, c.Redeal(evening.round, ("A",)), "^B went out meanwhile")
    evening.do(fix.command)
    assert evening.night.current.out == ()
    (fix,) = refused(evening, c.End(), "Play has gone on", after=-5001)
    evening.do(fix.command, after=0)
    assert evening.night.ended


def test_a_redeal_renews_the_round():
    evening = Evening()
    misdealt = evening.round
    evening.out("A")
    evening.do(c.Redeal(misdealt, ("A",)))
    assert (evening.night.number, evening.night.current.out) == (1, ())
    refused(evening, c.GoOut(misdealt, "B", 2), "redealt")


def test_demoted_players_fill_up_from_the_bottom_and_the_rest_move_up():
    evening = Evening("ABCDE")
    evening.out("AB")
    evening.do(c.Demote(evening.round, "A"))
    evening.do(c.Demote(evening.round, "C"))
    evening.out("E")
    assert evening.results == ["BEDCA"]


def test_a_demotion_can_end_the_round():
    evening = Evening("ABC")
    evening.out("A")
    evening.do(c.Demote(evening.round, "B"))
    assert evening.results == ["ACB"]


def test_settings_wait_for_the_next_round_once_somebody_is_out_but_titles_do_not():
    evening = Evening()
    evening.out("A")
    evening.do(c.ChangeSettings(("points=2-1-0", "titles=mob")))
    assert (evening.night.settings.points, evening.night.settings.titles) == ("places", "mob")
    evening.out("BC")
    assert (evening.night.rounds[0].settings.points, evening.night.settings.points) == ("places", (2, 1, 0))


def test_a_form_changes_only_what_its_user_changed():
    evening = Evening()
    evening.do(c.ChangeSettings(("skip=one",)), "two")
    evening.do(c.ChangeSettings(("skip=per-card", "equal=no"), was=("skip=per-card", "equal=yes")))
    assert (evening.night.settings.skip, evening.night.settings.equal) == ("one", False)


def test_an_ended_night_is_read_only_but_for_the_phone_that_ended_it_and_the_host():
    evening = Evening()
    ending = evening.do(c.End(), "two")
    for command, phone in ((c.GoOut(evening.round, "A", 1), "two"), (c.Undo(ending), "three"), (c.Reopen(), "two")):
        with pytest.raises(Refusal, match="host"):
            evening.do(command, phone, host=False)
    evening.do(c.Undo(ending), "two", host=False)
    assert not evening.night.ended
