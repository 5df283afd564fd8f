"""The Undo button says nothing that has stopped being true."""

from scorekeeper.night import commands as c
from scorekeeper.night.reports.history import undo_name
from tests.support.evening import Evening


def test_undo_gives_a_finishers_place_only_while_they_hold_it():
    evening = Evening()
    evening.out("A")
    assert undo_name(evening.ledger, evening.night.latest["one"]) == "A’s 1st place"
    evening.do(c.ReorderFinishers(evening.round, ("A",), ("B", "A")), "two")
    assert undo_name(evening.ledger, evening.night.latest["one"]) == "A going out"
