"""Nothing that the table is told gives a shared place to one player."""

import pytest

from scorekeeper.night import commands as c
from scorekeeper.night.actions.finishing import correction
from scorekeeper.night.replies import Refusal
from scorekeeper.night.reports.mending import in_this_round
from scorekeeper.night.reports.moments import latest_moment
from scorekeeper.night.reports.news import news
from tests.support.evening import Evening


@pytest.fixture
def evening():
    """A was first and E last, and nobody remembers the rest."""
    evening = Evening("ABCDE")
    evening.out("A")
    evening.do(c.ComeLast(evening.round, "E"))
    return evening


def test_nobody_is_handed_the_hat_when_the_last_player_leaves(evening):
    evening.do(c.Leave("E"))
    assert news(evening.ledger).text == "A is President, and the table picks its Asshole. E came last."
    assert latest_moment(evening.ledger).detail == "The table picks its Asshole, who deals."


def test_nobody_is_handed_the_crown_when_the_winner_leaves(evening):
    evening.do(c.Leave("A"))
    assert news(evening.ledger).text == "E is Asshole, and the table picks its President. A won."


def test_a_correction_notices_that_another_phone_changed_only_who_shares(evening):
    finished = evening.night.rounds[0]
    evening.do(correction(finished, "B", 2), "two")
    with pytest.raises(Refusal, match="to A, B and E, with C and D sharing the places between"):
        evening.do(correction(finished, "D", 4))
    evening.do(evening.reply.fixes[0].command)
    assert evening.night.rounds[0].shared == ("B", "C")


def test_a_fallen_president_can_be_made_first_from_their_own_seat():
    evening = Evening("ABCDE", "classic", "fall=yes").play("ABCDE")
    evening.out("B")
    evening.do(in_this_round(evening.night, "A").likeliest[0].command)
    assert evening.night.places == {"A": 1, "B": 2}
