"""The recap says only what is true."""

from scorekeeper.night import commands as c
from scorekeeper.night.actions.made_rules import owed
from scorekeeper.night.reports.recap import awards, winners, winning_score
from scorekeeper.night.reports.standings import standings
from tests.support.evening import Evening


def awarded(evening):
    return {award.title: "".join(award.players) for award in awards(evening.night, standings(evening.night))}


def test_a_latecomer_wins_from_the_rounds_that_they_played():
    evening = Evening("ABC").play("ABC", "CBA")
    evening.do(c.AddPlayers("D", "now"))
    assert winning_score(winners(standings(evening.play("DABC", "DCBA").night))) == "6 points from 2 rounds"


def test_rags_to_riches_goes_to_whoever_held_the_title():
    for winner, risen in (("E", "E"), ("D", None)):
        evening = Evening().play("ABCD")
        evening.do(c.AddPlayers("E", "now"))
        assert awarded(evening.play(winner + "ABCDE".replace(winner, ""))).get("Rags to riches") == risen


def test_the_asshole_by_a_leaver_or_by_hand_can_rise_too():
    for change in (c.Leave("D"), c.Rerank(tuple("ABDC"))):
        evening = Evening().play("ABCD")
        evening.do(change)
        assert awarded(evening.play("C" + evening.order.replace("C", "")))["Rags to riches"] == "C"


def test_last_at_a_bigger_table_is_no_fall():
    evening = Evening().play("ABCD")
    evening.do(c.AddPlayers("E, F", "now"))
    assert "Hardest fall" not in awarded(evening.play("ABCEFD"))


def test_a_fall_into_shared_places_is_only_as_far_as_is_known():
    evening = Evening("ABCDEF").play("ABCDEF")
    evening.out("B")
    evening.do(c.ComeLast(evening.round, "F"))
    assert "Hardest fall" not in awarded(evening)


def test_an_earned_rule_outlasts_its_streak_until_it_is_made_or_skipped():
    evening = Evening(preset="87c").play(*["ABCD"] * 3, *["BACD"] * 3, "CABD")
    anns, bobs = owed(evening.night)
    evening.do(c.MakeRule("A", "No pointing", round=anns.round, wins=anns.wins))
    assert owed(evening.night) == [bobs]
    evening.do(c.WaiveRule(*bobs))
    assert owed(evening.night) == []
