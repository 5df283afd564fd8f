"""Seasons hold the right nights, and their tables reward finishing well and not turning up."""

import pytest

from scorekeeper.clock import year
from scorekeeper.crew import seasons
from scorekeeper.crew.digest import Digest
from scorekeeper.crew.league import league
from scorekeeper.crew.people import Roster
from scorekeeper.crew.seasons import Season, periods
from scorekeeper.night import commands as c
from scorekeeper.rules import BadInput
from tests.support.evening import Evening

NEW_YEAR_2026 = 1_767_225_600_000


def night(at, *rounds, ended=True, utc_offset=0):
    evening = Evening(rounds[0]).play(*rounds)
    if ended:
        evening.do(c.End())
    return Digest.of(evening.night)._replace(started_at=at, utc_offset=utc_offset)


def table(nights, season):
    return league(Roster(nights, {}), periods(nights, [season], NEW_YEAR_2026, year)[0])


def names(careers):
    return "".join(career.player.id for career in careers)


def test_the_champion_finished_best_among_those_who_played_enough():
    nights = [night(1, "ABC", "ABC", "ABC"), night(2, "BCD", "BCD"), night(3, "EBC"), night(10, *["CBA"] * 9)]
    found = table(nights, Season("Spring", 0, 10))
    assert (names(found.ranked), names(found.unranked), found.minimum) == ("ABC", "ED", 3)
    assert names(found.champions) == "A" and found.ranked[1].total.points > found.ranked[0].total.points


def test_a_tie_is_shared_and_nobody_is_champion_until_the_last_night_ends():
    assert names(table([night(1, "ABC", "BAC")], Season("Spring", 0, 5)).champions) == "AB"
    assert table([night(1, "ABC")], Season("Spring", 0)).champions == []
    assert table([night(1, "ABC", ended=False)], Season("Spring", 0, 5)).champions == []


def test_a_night_is_in_the_year_in_which_it_started_at_its_own_table():
    nights = [night(NEW_YEAR_2026, "ABC", utc_offset=-300), night(NEW_YEAR_2026, "ABC")]
    found = [(each.name, len(each.digests), each.is_over) for each in periods(nights, [], NEW_YEAR_2026 * 2, year)]
    assert found == [("2026", 1, True), ("2025", 1, True), ("All time", 2, False)]


def test_seasons_never_overlap():
    first = seasons.started([], " ", 5)
    with pytest.raises(BadInput, match="“Season 1” is still running"):
        seasons.started(first, "Summer", 9)
    assert seasons.started(first, "", 6) == first
    first = seasons.closed(first, "s5", 9)
    with pytest.raises(BadInput, match="overlap"):
        seasons.started(first, "", 8)
    with pytest.raises(BadInput, match="“Season 1” would overlap “Season 2”"):
        seasons.reopened(seasons.started(first, "", 9), "s5")
    assert seasons.reopened(first, "s5") == [Season("Season 1", 5)]
