import pytest

from scorekeeper.night import commands as c
from scorekeeper.night.replies import Refusal
from scorekeeper.night.reports.standings import standings
from tests.support.evening import Evening


def streaks(evening):
    return {row.player: row.streak for row in standings(evening.night) if row.streak}


def test_undo_goes_back_across_rounds_to_the_very_start_and_can_be_taken_back():
    evening = Evening().play(*["ABCD", "DCBA"] * 6)
    undos = [evening.undo() for _ in range(36)]
    assert evening.night == Evening().night
    for undo in reversed(undos):
        evening.do(c.Redo(undo))
    assert evening.results == ["ABCD", "DCBA"] * 6


def test_the_undo_button_means_this_phones_latest_action():
    evening = Evening(preset="87c")
    evening.out("A")
    evening.do(c.Drink(players=("B",)), "two")
    evening.undo("one")
    assert (evening.night.current.out, evening.night.count("drinks", "B")) == ((), 1)


def test_later_actions_that_depend_on_it_are_named_and_go_together_only_if_agreed():
    evening = Evening(preset="87c")
    first = evening.out("A")
    evening.out("B", phone="two")
    evening.do(c.Drink(players=("B",)), "two")
    with pytest.raises(Refusal, match=r"1 later action would have to go too: B went out 2nd\.$") as refusal:
        evening.undo("one")
    together = evening.do(refusal.value.reply.fixes[0].command)
    assert (evening.night.current.out, evening.night.count("drinks", "B")) == ((), 1)
    assert "already" in evening.do(c.Undo(first), "two").say
    evening.do(c.Redo(together))
    assert evening.night.current.out == ("A", "B")


def test_an_agreement_does_not_cover_actions_that_came_after_it():
    evening = Evening("ABCDE")
    first = evening.out("A")
    evening.out("B")
    with pytest.raises(Refusal) as refusal:
        evening.do(c.Undo(first))
    evening.out("C")
    with pytest.raises(Refusal, match="2 later actions"):
        evening.do(refusal.value.reply.fixes[0].command)


def test_taking_back_a_settings_change_leaves_finished_rounds_as_they_were_played():
    evening = Evening()
    change = evening.do(c.ChangeSettings(("points=2-1-0",)))
    evening.play("ABCD").do(c.Undo(change))
    assert [row.points for row in standings(evening.night)] == [2, 1, 0, 0]


def test_only_a_correction_of_the_latest_round_changes_the_titles():
    evening = Evening().play("ABCD", "BACD")
    evening.do(c.AddPlayers("E", "now"))
    first, second = evening.night.rounds
    evening.do(c.CorrectRound(first.id, first.places, tuple("DCB")))
    assert evening.order == "BACDE"
    evening.do(c.CorrectRound(second.id, second.places, tuple("DABC")))
    assert (evening.results, evening.order) == (["DCB", "DABC"], "DABCE")


def test_a_struck_round_neither_extends_nor_ends_a_streak_and_keeps_its_drinks():
    evening = Evening(preset="87c").play("ABCD")
    evening.do(c.Drink(players=("C",)))
    evening.play("BACD", "ABCD").do(c.StrikeRound(evening.night.rounds[1].id))
    assert (streaks(evening), evening.night.count("drinks", "C")) == ({"A": 2}, 1)
    assert [row.points for row in standings(evening.night)] == [6, 4, 2, 0]


def test_a_forgotten_round_goes_where_it_was_played():
    evening = Evening().play("ABCD", "ABCD")
    evening.do(c.InsertRound(evening.night.rounds[1].id, tuple("DCBA")))
    assert (evening.results, evening.order, streaks(evening)) == (["ABCD", "DCBA", "ABCD"], "ABCD", {"A": 1})
    evening.do(c.InsertRound(evening.round, tuple("ADBC")))
    assert (evening.order, streaks(evening)) == ("ADBC", {"A": 2})


def test_moving_up_because_the_president_left_is_no_win():
    evening = Evening().play("ABCD")
    evening.do(c.Leave("A"))
    assert streaks(evening.play("BCD")) == {"B": 1}


@pytest.mark.parametrize(
    ("comes_in", "changes", "order"),
    [
        ("new", ["correct EABCD", "correct EABDC"], "EABDC"),
        ("new", ["insert ABECD", "insert EABCD"], "EABCD"),
        ("new", ["correct DCBA"], "DCBAE"),
        ("bottom", ["insert ADCB"], "ADCB"),
        ("bottom", ["insert ABCD"], "ABCD"),
        ("bottom", ["correct ADCB"], "DCBA"),
        ("old position", ["correct BCDA"], "BCDA"),
    ],
)
def test_someone_who_came_in_since_keeps_their_spot_unless_a_change_places_them(comes_in, changes, order):
    evening = Evening().play("ABCD")
    if comes_in == "new":
        evening.do(c.AddPlayers("E", "now"))
    else:
        evening.do(c.Leave("A", sitting_out=True))
        evening.do(c.BringBack("A", "now", at_old_position=comes_in == "old position"))
    for kind, places in map(str.split, changes):
        last, places = evening.night.rounds[-1], tuple(places)
        evening.do(
            c.CorrectRound(last.id, last.places, places) if kind == "correct" else c.InsertRound(evening.round, places)
        )
    assert evening.order == order


@pytest.mark.parametrize(("since", "then", "result"), [("C", "D", "BACDE"), ("CD", "", "BACDE")])
def test_a_late_reordering_offers_a_fix_that_keeps_what_came_since(since, then, result):
    evening = Evening("ABCDE")
    evening.out("AB")
    late = c.ReorderFinishers(evening.round, ("A", "B"), ("B", "A"))
    evening.out(since)
    with pytest.raises(Refusal) as refusal:
        evening.do(late)
    evening.do(refusal.value.reply.fixes[0].command)
    if then:
        evening.out(then)
    assert evening.results == [result]


@pytest.mark.parametrize(
    ("before", "later", "undos", "named"),
    [
        ("ABCD", c.Leave("C", sitting_out=True), 2, "C is sitting out"),  # Between rounds: it would demote them.
        ("ABCD", c.Leave("E"), 1, "E left"),
        ("AB", c.Leave("B"), 1, "B left"),  # With a place: it would demote them.
        ("A", c.Leave("C"), 1, "C left"),  # Demoted: it would take them out of the round.
        ("ABCD", c.Rerank(tuple("EDCBA")), 1, "pecking order was set"),  # The round's end would overwrite it.
    ],
)
def test_an_undo_never_quietly_changes_what_a_later_action_meant(before, later, undos, named):
    evening = Evening("ABCDE")
    evening.out(before)
    evening.do(later, "two")
    for _ in range(undos - 1):
        evening.undo()
    with pytest.raises(Refusal, match=named):
        evening.undo()


def test_bringing_someone_back_is_told_as_that_and_leaves_their_drinking_to_its_own_undo():
    evening = Evening(preset="87c")
    choice = evening.do(c.SetDrinking("A", not_drinking=True))
    evening.do(c.Leave("A", sitting_out=True))
    evening.do(c.BringBack("A", "now"))
    assert (evening.said(), evening.night.players["A"].drinking) == ("A came back.", False)
    evening.do(c.Undo(choice))
    assert evening.night.players["A"].drinking


def test_putting_back_can_itself_be_taken_back():
    evening = Evening()
    evening.out("A")
    evening.do(c.Undo(evening.do(c.Redo(evening.undo()))))
    assert evening.night.current.out == ()
