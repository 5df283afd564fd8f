"""A table that lost track."""

from fractions import Fraction

import pytest

from scorekeeper.crew.ratings import rate
from scorekeeper.night import commands as c
from scorekeeper.night.replies import Refusal
from scorekeeper.night.reports.briefing import brief
from scorekeeper.night.reports.court import court_of
from scorekeeper.night.reports.standings import standings
from tests.support.evening import Evening


def lose_track(evening, out, last):
    evening.out(out)
    evening.do(c.ComeLast(evening.round, last))
    return evening


def points(evening):
    return {row.player: row.points for row in standings(evening.night)}


@pytest.mark.parametrize(
    ("preset", "out", "expected"),
    [
        ("classic", "E", {"E": 4, "A": 2, "C": 2, "D": 2, "B": 0}),
        ("classic", "EA", {"E": 4, "A": 3, "C": Fraction(3, 2), "D": Fraction(3, 2), "B": 0}),
        ("classic", "EAD", {"E": 4, "A": 3, "D": 2, "C": 1, "B": 0}),
        ("standard", "E", {"E": 2, "A": Fraction(1, 3), "C": Fraction(1, 3), "D": Fraction(1, 3), "B": 0}),
    ],
)
def test_each_scores_the_mean_of_the_places_left_over(preset, out, expected):
    assert points(lose_track(Evening("ABCDE", preset), out, "B")) == expected


def test_nothing_is_invented_for_those_who_share():
    evening = lose_track(Evening("ABCDEF", "87c").play("FEDCBA"), "B", "E")
    assert evening.order == "BFDCAE"
    assert [evening.night.titles[player] for player in "FDCA"] == ["Citizen"] * 4
    briefing = brief(evening.night)
    assert briefing.gifts[2].sentence == "The Beer Bitch gives the Vice President their best card."
    assert "The Beer Bitch fetches the drinks" in briefing.chores
    assert court_of(evening.night).swaps[evening.round].givers == {"asshole": "E", "president": "B"}


def test_shared_places_are_ties_in_a_rating():
    skills = rate({}, [lose_track(Evening(), "A", "D").night.rounds[0].finish])
    assert skills["A"].mu > skills["B"].mu == pytest.approx(skills["C"].mu) and skills["C"].mu > skills["D"].mu


def test_a_cheat_stays_below_whoever_was_last():
    evening = Evening("ABCDE")
    evening.do(c.Demote(evening.round, "A"))
    assert lose_track(evening, "B", "C").night.rounds[0].finish == (tuple("BDECA"), tuple("DE"))


def test_a_correction_can_resolve_shared_places():
    evening = lose_track(Evening(), "A", "D")
    evening.do(c.CorrectRound(evening.night.rounds[0].id, tuple("ABCD"), tuple("ABCD"), was_shared=tuple("BC")))
    assert (points(evening)["B"], evening.night.titles["B"]) == (2, "Vice President")


def test_first_and_last_are_always_known():
    evening = Evening()
    with pytest.raises(Refusal, match="who was first"):
        evening.do(c.ComeLast(evening.round, "A"))
    with pytest.raises(Refusal, match="never the first or the last"):
        evening.do(c.InsertRound(evening.round, tuple("ABCD"), shared=tuple("AB")))
