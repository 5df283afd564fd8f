"""What the picture of a night or a season says: the table's own titles, true ties, and nothing about drinking."""

from random import Random

import pytest

from scorekeeper.night import commands as c
from scorekeeper.night.reports.race import MOST_STAGES, stops
from scorekeeper.web.picture.layout import draw
from scorekeeper.web.picture.story import of_a_night
from tests.support.evening import Evening, random_evening
from tests.support.phone import Phone, words
from tests.web.test_crew import next_night
from tests.web.test_seasons import latest_season, seasons


def ended(evening):
    evening.do(c.End())
    return of_a_night(evening.night)


def test_both_ends_of_the_table_are_billed_alike_in_its_own_titles():
    evening = Evening("ABCD", "87c", "titles=mob").play("ABCD", "ACBD")
    evening.do(c.Drink(evening.round, "chug", ("B",), anyway=True))
    story = ended(evening)
    assert story.text.splitlines() == [
        "President · Tue 14 Nov 2023 · 2 rounds · 4 players",
        "",
        "👑 Don of the night: A (6 points from 2 rounds)",
        "🧢 Rat of the night: D (0 points from 2 rounds)",
        "",
        "A wins. Points:",
        *("1. A 6", "=2. B 3", "=2. C 3", "4. D 0"),
        "",
        "Longest reign: A (2 wins in a row)",
        "Suits the hat: D (last in 2 rounds running)",
    ]
    don, rat = (text for text in draw(story).texts if text.text.endswith("of the night"))
    assert (don.size, don.y) == (rat.size, rat.y)
    assert [stage.heights for stage in story.race] == [
        {"A": 0, "B": 1, "C": 2, "D": 3},
        {"A": 0, "B": 1.5, "C": 1.5, "D": 3},
    ]


def test_where_all_are_level_nobody_is_picked_out_and_nobody_wears_the_hat():
    story = ended(Evening("ABCD", "87c").play("ABCD", "DCBA"))
    assert story.headline == "4 players share the win"
    assert [billing.duty for billing in story.billings] == ["crown"]
    assert "A, B, C and D (3 points each from 2 rounds)" in story.text


def test_places_that_nobody_remembers_are_level_and_a_latecomer_is_not_last_for_being_late():
    evening = Evening("ABCD", "87c")
    evening.out("A")
    evening.do(c.ComeLast(evening.round, "D"))
    evening.do(c.AddPlayers("E", "now"))
    story = ended(evening.play("ABDCE", "ABCDE").play("ABCED"))
    assert story.race[0].heights == {"A": 0, "B": 1.5, "C": 1.5, "D": 3}
    assert story.billings[1].players == ["E"]
    evening = Evening("ABC", "87c").play("ABC", "ABC", "ACB", "ACB", "ABC")
    evening.do(c.AddPlayers("E", "now"))
    story = ended(evening.play("ABEC"))
    assert (story.rows[-1].player, story.billings[1].players) == ("E", ["C"])


@pytest.mark.parametrize("steps", [1, 12, 13, 990])
def test_the_chart_runs_from_the_first_round_to_the_last(steps):
    found = stops(steps)
    assert (found[0], found[-1], len(set(found))) == (1, steps, min(steps, MOST_STAGES))


def test_a_season_gets_a_picture_once_it_has_a_round(app):
    host = Phone(app).start()
    assert "once a round has finished" in words(host.page(f"{host.crew}/picture").body)
    host.play("Ann Bob Cat Dan", "Ann Cat Bob Dan").tap("End")
    link = host.page(host.crew).css_first('a[href*="/picture"]').attributes["href"]
    text = host.page(link).css_first("[data-copy]").attributes["data-copy"]
    for line in (
        "President of all time: Ann (beat 100% of",
        "Asshole of all time: Dan",
        "=2. Bob 50%",
        "won: Ann (1 night)",
    ):
        assert line in text


def test_a_closed_season_is_billed_from_its_own_nights(host):
    first = host.page(f"{host.crew}/seasons").css("option")[1].attributes["value"]
    seasons(host.play("Ann Bob Cat Dan"), do="start", name="Spring", first=first)
    spring = seasons(host, do="close", season=latest_season(host)).location
    next_night(host).play("Dan Cat Bob Ann", "Dan Cat Bob Ann")
    link = host.page(spring).css_first('a[href*="/picture"]').attributes["href"]
    text = host.page(link).css_first("[data-copy]").attributes["data-copy"]
    for line in ("1 night · 1 round", "President of the season: Ann", "Asshole of the season: Dan", "Ann wins"):
        assert line in text


@pytest.mark.parametrize("seed", range(8))
def test_in_any_night_each_line_of_the_chart_ends_at_its_place_in_the_table(seed):
    def check(evening):
        if not (story := of_a_night(evening.night)):
            return
        heights = story.race[-1].heights
        for row in story.rows:
            level = [at for at, other in enumerate(story.rows) if other.position == row.position]
            assert heights[row.player] == sum(level) / len(level)
        assert len(draw(story).lines) == 2 * len(story.rows)

    random_evening(Random(seed), 80, check)
