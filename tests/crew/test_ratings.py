"""Ratings find known skill, and an old hand's rating is steady."""

import pytest

from scorekeeper.crew.ratings import rate
from scorekeeper.night.state import Finish
from scripts.benchmark.ratings import simulate


@pytest.mark.parametrize("habit", ["anyone", "cliques"])
def test_ratings_order_players_as_well_as_average_finish_and_one_night_moves_them_little(habit):
    figures = simulate(crews=30, nights=20, habit=habit)
    assert figures.by_rating >= figures.by_average > 0.75
    assert len(figures.moves) > 100 and max(figures.moves) < 1 / 5


def test_those_who_share_their_places_are_rated_alike_in_whatever_order_they_are_listed():
    skills = rate({}, [Finish(tuple("ABCD"), shared=tuple("BC"))] * 3)
    assert skills["A"].rating > skills["B"].rating == skills["C"].rating == 1000 > skills["D"].rating
