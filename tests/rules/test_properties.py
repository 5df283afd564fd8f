"""What must hold under any house rules."""

import re
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.referee.glossary import glossary
from scorekeeper.referee.primer import primer
from scorekeeper.referee.rulebook import rulebook
from scorekeeper.rules import PRESETS, RefusedSettings, Settings, house_rules, judge_swap, lowest_answers
from scorekeeper.rules.cards import RANKS, Card, height
from scorekeeper.rules.catalogue import CATALOGUE
from scorekeeper.rules.deal import deck_count, hand_sizes
from scorekeeper.rules.plays import judge_play
from scorekeeper.rules.seats import moves
from scorekeeper.rules.titles import GIVERS
from scorekeeper.rules.tricks import Trick, Turn, take_turn

RANDOM = st.randoms(use_true_random=True)


def random_settings(random):
    while True:
        with suppress(RefusedSettings):
            return Settings().changed({key: random.choice([*setting.sentences]) for key, setting in CATALOGUE.items()})


def random_trick(settings, random):
    """Each turn of a round's worth of plays, legal or not, with the table before it."""
    seats = tuple("ABCDEFG"[: random.randint(3, 7)])
    trick = Trick(seats, "A", random.choice([None, 1, 2]))
    for _ in range(150):
        rank = trick.pile[-1].rank if trick.pile and random.random() < 0.4 else random.choice(RANKS)
        cards = (Card(rank),) * random.choice([0, 1, 1, 1, 2, 3]) + (Card("*"),) * (random.random() < 0.1)
        turn = Turn(cards, random.choice([None] * 12 + [*seats]), bool(cards) and random.random() < 0.08)
        ruling = take_turn(settings, trick, turn)
        yield trick, ruling
        trick = ruling.trick


@given(RANDOM)
def test_nobody_skips_themselves_and_someone_live_is_always_next(random):
    settings = random_settings(random)
    entries = {entry.id for section in rulebook(settings).values() for entry in section}
    for before, ruling in random_trick(settings, random):
        after = ruling.trick
        assert {ruling.verdict.rule, *(effect.rule for effect in ruling.verdict.effects)} <= entries
        assert ruling.legal or after == before
        assert ruling.verdict.player not in ruling.skipped
        assert not set(ruling.skipped) & (after.out | before.locked_out)
        assert len(ruling.skipped) <= ruling.verdict.skips
        if len(after.seats) - len(after.out) > 1:
            assert after.next in set(after.seats) - after.out - after.locked_out
        else:
            assert after.next is None


@given(RANDOM)
def test_what_beats_this_agrees_with_the_verdict(random):
    settings = random_settings(random)
    if settings.jokers == "wild-high":
        settings = settings._replace(jokers="high")
    for trick in {before.pile: before for before, _ in random_trick(settings, random)}.values():
        answers = lowest_answers(settings, trick.pile, trick.decks)
        for size in range(1, 5):
            plays = [(Card(r),) * (size - j) + (Card("*", r),) * j for r in RANKS for j in range(size + 1)]
            verdicts = [judge_play(settings, trick.pile, cards, trick.decks) for cards in [*plays, (Card("*"),) * size]]
            lowest = min((height(verdict.cards[0]) for verdict in verdicts if verdict.legal), default=None)
            ours = size in answers and judge_play(settings, trick.pile, answers[size], trick.decks).cards
            assert (height(ours[0]) if ours else None) == lowest


@given(RANDOM)
def test_giving_what_is_owed_is_fair_and_giving_worse_is_not(random):
    settings, players, giver = random_settings(random), random.randint(3, 30), random.choice([*GIVERS])
    hand = random.choices(RANKS[-5:] + ("*",) * (settings.jokers != "none"), k=random.randint(2, 9))
    ruling = judge_swap(settings, players, " ".join(hand), giver)
    assert ruling.rule in {entry.id for section in rulebook(settings).values() for entry in section}
    gave = hand[: ruling.size] if ruling.owed is None else ruling.owed
    assert not Counter(gave) - Counter(hand)
    assert judge_swap(settings, players, " ".join(hand), giver, " ".join(gave)).fair
    if ruling.owed and "asshole" in giver:
        hand += ["3"]
        owed = judge_swap(settings, players, " ".join(hand), giver).owed
        worse = " ".join(["3", *owed[1:]])
        assert judge_swap(settings, players, " ".join(hand), giver, worse).fair == (owed[0] == "3")


@given(RANDOM)
def test_the_rulebook_uses_the_tables_titles_and_mentions_drink_only_with_drinks_on(random):
    settings = random_settings(random)
    text = str(
        [
            [e.text for part in rulebook(settings).values() for e in part],
            [p.text for lesson in primer(settings) for p in lesson.points],
            glossary(settings),
        ]
    )
    assert "{t." not in text
    assert settings.drinks or not re.search("drink|beer|chug|toast|waterfall", text, re.I)
    assert settings.titles in ("classic", "87c") or not re.search("Asshole|Bitch", text)


@pytest.mark.parametrize("jokers", ["none", "wild"])
@pytest.mark.parametrize("decks", CATALOGUE["decks"].sentences)
def test_every_card_is_dealt_at_every_size_of_table(decks, jokers):
    settings, size = house_rules("classic", [f"decks={decks}", f"jokers={jokers}"]), 52 if jokers == "none" else 54
    for players in range(3, 31):
        enough = next(n for n in range(1, 9) if players <= 7 or n * size // players >= 8)
        expected = {"small-hands": enough, "per-five": (players + 4) // 5}.get(decks) or int(decks)
        assert deck_count(settings, players) == expected
        assert hand_sizes(settings, players) == [len(range(at, expected * size, players)) for at in range(players)]


@pytest.mark.parametrize(
    ("players", "titles"),
    [
        (1, "President"),
        (2, "President, Asshole"),
        (3, "President, Vice President, Asshole"),
        (4, "President, Vice President, Beer Bitch, Asshole"),
        (5, "President, Vice President, Secretary, Beer Bitch, Asshole"),
        (8, "President, Vice President, Secretary, Treasurer, Citizen, Citizen, Beer Bitch, Asshole"),
    ],
)
def test_the_bottom_two_titles_win_over_the_middle_ones(players, titles):
    assert ", ".join(PRESETS["87c"].ladder.for_table(players)) == titles


@given(st.permutations("ABCDEFGH"))
def test_the_suggested_seats_leave_the_most_people_in_their_chairs(order):
    chairs, order = tuple("ABCDEFGH"), tuple(order)
    moving = moves(chairs, order)
    assert len(moving) == min(sum(a != b for a, b in zip(chairs, order[n:] + order[:n], strict=True)) for n in range(8))
    sitters = {chair: mover for mover, chair in moving.items()}
    assert "".join(order) in "".join(sitters.get(chair, chair) for chair in chairs) * 2
