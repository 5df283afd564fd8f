"""A crew's record is true, and keeps what people said about drinking."""

import pytest

from scorekeeper.crew.careers import careers, leaders, points_in
from scorekeeper.crew.digest import Digest
from scorekeeper.crew.people import Roster
from scorekeeper.night import commands as c
from tests.support.evening import Evening


def roster(*evenings, **aliases):
    return Roster([Digest.of(evening.night) for evening in evenings], aliases)


def test_a_night_is_won_only_once_it_has_ended():
    evening = Evening().play("ABCD")
    assert careers(roster(evening))["A"].nights_won == 0
    evening.do(c.End())
    assert careers(roster(evening))["A"].nights_won == 1


def test_after_a_merge_within_a_night_the_record_and_the_list_name_one_winner():
    evening = Evening("ABC").play("ABC")
    evening.do(c.Leave("A"))
    evening.do(c.AddPlayers("X", "now"))
    evening.play("XBC", "BXC").do(c.End())
    merged = roster(evening, X="A")
    won = [person for person, career in careers(merged).items() if career.nights_won]
    assert won == leaders(points_in(merged, merged.digests[0])) == ["A"]


@pytest.mark.parametrize("aliases", [{"X": "A"}, {"A": "X"}])
@pytest.mark.parametrize("careful_first", [True, False])
@pytest.mark.parametrize("wish", [{"not_drinking": True}, {"limit": 3}])
def test_a_night_that_never_asked_lifts_no_limit_and_starts_nobody_drinking(aliases, careful_first, wish):
    careful, other = Evening("ABC", "87c"), Evening("XBC")
    careful.do(c.SetDrinking("A", **wish))
    nights = (careful, other) if careful_first else (other, careful)
    (person,) = (person for person in roster(*nights, **aliases).people.values() if person.id in "AX")
    assert (person.drinking, person.limit) == ("not_drinking" not in wish, wish.get("limit"))


def test_a_person_can_lift_their_own_limit_and_drink_again():
    first, second = Evening("ABC", "87c"), Evening("BCD", "87c")
    first.do(c.SetDrinking("A", not_drinking=True, limit=3))
    second.people = lambda names: [first.night.players["A"]]
    second.do(c.AddPlayers("A"))
    second.do(c.SetDrinking("A"))
    person = roster(first, second).people["A"]
    assert (person.drinking, person.limit) == (True, None)
