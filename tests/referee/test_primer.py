"""The game in a minute."""

import pytest

from scorekeeper.referee.primer import primer
from scorekeeper.rules import PRESETS, house_rules, judge


def told(settings):
    return " ".join(point.text for lesson in primer(settings) for point in lesson.points)


def written(card, any_suit):
    """A card that is drawn without a suit may be of any."""
    return str(card) if card.suit or card.rank == "*" else card.rank + any_suit


@pytest.mark.parametrize("preset", PRESETS)
def test_the_referee_allows_every_play_that_is_drawn(preset):
    lessons = primer(PRESETS[preset])
    assert 4 <= len(lessons) <= 5
    for point in (point for lesson in lessons for point in lesson.points if point.plays):
        turns = [" ".join(map(written, play, "shdc")) for play in point.plays]
        assert judge(PRESETS[preset], turns).legal, point.text


def test_it_tells_of_this_tables_skips_socials_powers_drinks_and_words():
    ours = told(house_rules("college", ["table-rules=7: Pass left"]))
    for told_of in ("skips the next player", "are a social", "4s go on any set", "4s make everyone drink", "Pass left"):
        assert told_of in ours
    assert not any(word in told(PRESETS["standard"]) for word in ("skip", "social", "drink", "oker"))


def test_it_draws_only_cards_of_the_pack():
    lessons = primer(house_rules("german", ["drinks=yes"]))
    drawn = {card.rank for lesson in lessons for point in lesson.points for play in point.plays for card in play}
    assert drawn <= set(lessons[0].ranks) == set(PRESETS["german"].ranks)
