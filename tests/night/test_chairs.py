"""The instructions, followed by people in real chairs."""

import re

from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.night import commands as c
from scorekeeper.night import events as e
from scorekeeper.night.replies import Refusal
from scorekeeper.night.reports.briefing import brief, grounds_for_demotion
from scorekeeper.night.reports.history import tell
from scorekeeper.rules import house_rules
from tests.support.evening import Evening, random_command


def after_following(room, briefing):
    """`room` is who sits clockwise, and knows only what the briefing says in words."""
    playing = {seat.name for seat in briefing.seats}
    bringing = re.findall(r"(\w+) pulls up a chair on (\w+)’s left", briefing.seating)
    room = [name for name in room if name in playing and name not in dict(bringing)]
    takers = {owner: mover for move in briefing.moves for mover, owner in re.findall(r"(\w+) takes (\w+)’s", move)}
    assert sorted(takers) == sorted(takers.values()) and set(takers) <= set(room)
    room = [takers.get(name, name) for name in room]
    while bringing:
        name, beside = next((pair for pair in bringing if pair[1] in room), bringing[0])
        room.insert(room.index(beside) + 1 if beside in room else 0, name)
        bringing.remove((name, beside))
    return room


def is_the_ring_shown(room, briefing):
    shown = [seat.name for seat in briefing.seats]
    return any(room[turn:] + room[:turn] == shown for turn in range(len(room)))


def shows_that_cards_were_dealt(event, night):
    is_just_now = isinstance(event, e.RoundInserted) and event.before == night.current.id
    return is_just_now or isinstance(event, e.WentOut | e.FinishersReordered | e.Demoted | e.Redealt)


@given(st.randoms(use_true_random=True))
def test_after_any_history_following_the_moves_gives_the_ring_shown(random):
    """People move when they are about to play. Undo is left out: it says that something never happened."""
    evening, room = Evening("ABCDEF"[: random.randint(3, 6)]), None
    for _ in range(150):
        before, command = evening.night, random_command(evening, random)
        if isinstance(command, c.Undo | c.Redo | c.Rename | c.ChangeSettings):
            continue
        try:
            stored = isinstance(evening.do(command), int)
        except Refusal:
            continue
        event = evening.log[-1].event
        if stored and isinstance(event, e.Reseated):
            room = list(event.seats)
        elif stored and shows_that_cards_were_dealt(event, before):
            if before.is_short_handed or not before.lineup.ranked or room is None:
                room = list(before.seats)  # Nobody was told where to sit.
            else:
                room = after_following(room, brief(before))
        if room and evening.night.lineup.ranked and (briefing := brief(evening.night)):
            assert is_the_ring_shown(after_following(room, briefing), briefing)


def test_a_round_forgotten_just_now_was_played_in_the_seats_shown():
    evening = Evening().play("CADB")
    evening.do(c.InsertRound(evening.round, tuple("ABCD")))
    assert brief(evening.night).moves
    assert is_the_ring_shown(after_following(list("CADB"), brief(evening.night)), brief(evening.night))


def test_restarting_a_round_after_a_correction_seats_everyone_by_title():
    evening = Evening().play("ABCD")
    evening.out("B")
    evening.do(c.CorrectRound(evening.night.rounds[0].id, tuple("ABCD"), tuple("ACBD")))
    assert evening.night.seats == tuple("ABCD")
    evening.do(c.Redeal(evening.round, ("B",)))
    assert evening.night.seats == tuple("ACBD")


def test_a_redeal_does_not_repeat_the_moves_that_people_have_made():
    evening = Evening().play("CADB")
    evening.do(c.Redeal(evening.round))
    assert brief(evening.night).seating == "Nobody moves."


def test_staying_put_lasts_one_round():
    evening = Evening().play("CADB")
    evening.do(c.StayPut(evening.round))
    assert (evening.night.seats, evening.order) == (tuple("ABCD"), "CADB")
    assert evening.play("BDAC").night.seats == tuple("BDAC")


def test_where_nobody_moves_someone_who_sat_out_gets_their_own_chair_back():
    evening = Evening("ABCD", "classic", "seats=stay").play("ABCD")
    evening.do(c.Leave("B", sitting_out=True))
    evening.play("DCA", "CAD").do(c.BringBack("B", "now"))
    assert evening.night.seats == tuple("ABCD")


def test_a_demoted_president_does_not_lead():
    evening = Evening().play("CADB")
    evening.do(c.Demote(evening.round, "C"))
    assert brief(evening.night).lead == "A leads."


def test_the_one_player_left_above_a_cheat_is_not_called_last():
    evening = Evening()
    evening.do(c.Demote(evening.round, "D"))
    evening.out("AB")
    assert evening.out("C", after=2_000).say == "Yes, C was 3rd. That needs no tap."


def test_history_names_the_asshole_that_the_table_has():
    evening = Evening()
    evening.out("A")
    evening.do(c.Leave("B"))
    evening.out("C")
    assert evening.night.titles["D"] == "Asshole"
    assert tell(evening.ledger, evening.log[-1]).endswith("A is President and D is Asshole. B came last.")


def test_a_table_whose_cheats_chug_is_not_told_to_demote_them():
    assert "swap" not in grounds_for_demotion(house_rules("87c"))
    assert "swap" in grounds_for_demotion(house_rules("classic"))


def test_a_cheat_cannot_shed_a_demotion_by_sitting_out_and_returning():
    evening = Evening().play("ABCD")
    evening.do(c.Demote(evening.round, "B"))
    evening.do(c.Leave("B", sitting_out=True))
    evening.do(c.BringBack("B", "now", at_old_position=True))
    evening.out("AC")
    assert (evening.results[-1], evening.order) == ("ACDB", "ACDB")


def test_the_winner_of_round_one_can_sit_out_and_come_back_as_president():
    evening = Evening()
    evening.out("C")
    evening.do(c.Leave("C", sitting_out=True))
    assert evening.night.lineup.has_old_position("C")
    evening.do(c.BringBack("C", "now", at_old_position=True))
    evening.out("AB")
    assert evening.order == "CABD"


def test_an_undo_that_leaves_two_players_brings_in_whoever_was_waiting():
    evening = Evening("ABC").play("ABC")
    evening.do(c.Leave("C"))
    kim = evening.do(c.AddPlayers("K", "now"))
    evening.do(c.AddPlayers("L", "next"))
    evening.do(c.Undo(kim))
    assert evening.order == "ABL"


def test_where_people_move_someone_who_sat_out_is_told_where_to_sit():
    evening = Evening("ABCDE")
    evening.do(c.Leave("D", sitting_out=True))
    evening.out("B")
    evening.do(c.BringBack("D", "now"))
    evening.out("AE")
    assert "D pulls up a chair on C’s left." in brief(evening.night).seating
