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
from scorekeeper.rules import PRESETS, RefusedSettings, Settings, SuitsNeeded, house_rules, judge_swap, lowest_answers
from scorekeeper.rules.cards import RANKS, SUITS, Card
from scorekeeper.rules.catalogue import CATALOGUE
from scorekeeper.rules.deal import deck_count, hand_sizes
from scorekeeper.rules.legality import judge_play, strength
from scorekeeper.rules.piles import is_upside_down, top_of
from scorekeeper.rules.powers import POWERS
from scorekeeper.rules.seats import moves
from scorekeeper.rules.titles import GIVERS
from scorekeeper.rules.tricks import Trick, Turn, take_turn, walk

RANDOM = st.randoms(use_true_random=True)


def random_settings(random):
    """Every setting in a random order, each given a random value if that goes with those before it."""
    values = {key: random.choice([*setting.sentences]) for key, setting in CATALOGUE.items()}
    values["powers"] = ",".join(f"{random.choice(RANKS)}:{does}" for does in random.sample([*POWERS], 4))
    if random.random() < 0.2:
        values["ranks"] = " ".join(random.sample(RANKS, random.randint(8, 13)))
    settings = Settings(first_lead="dealer", drinks=True) if random.random() < 0.7 else PRESETS["daifugo"]
    for key in random.sample([*values], len(values)):
        with suppress(RefusedSettings):
            settings = settings.changed({key: values[key]})
    return settings


def random_cards(settings, top, random):
    """Cards that often suit the top, or none for a pass."""
    size = top.size if top and random.random() < 0.5 else random.choice([0, 1, 1, 1, 2, 3, 4])
    suit = random.choice("sh")
    if settings.sequences and size > 2 and random.random() < 0.5:
        ranks = settings.ranks[random.randint(0, 5) :][:size]
    else:
        ranks = [top.rank if top and random.random() < 0.4 else random.choice(RANKS)] * size
    return tuple(Card("*") if rank == "*" or random.random() < 0.1 else Card(rank, suit=suit) for rank in ranks)


def random_trick(settings, random):
    """Each turn of a round's worth of plays, legal or not, with the table before it."""
    seats = tuple("ABCDEFG"[: random.randint(3, 7)])
    trick = Trick(seats, "A", random.choice([None, 1, 2]))
    for _ in range(150):
        cards = random_cards(settings, top_of(trick.pile), random)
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
    for trick in [*{before.pile: before for before, _ in random_trick(settings, random)}.values()][:8]:
        answers = lowest_answers(settings, trick.pile, trick.decks, trick.revolution)
        assert all(strength_on(settings, trick, cards) is not None for cards in answers.values())
        if trick.locked:  # The plays below are all spades.
            continue
        for size in range(1, 5):
            plays = [(Card(r, suit="s"),) * (size - j) + (Card("*", r),) * j for r in RANKS for j in range(size + 1)]
            plays.append((Card("*"),) * size)
            if trick.pile and top_of(trick.pile).is_sequence:
                plays = [tuple(Card(r, suit="s") for r in settings.ranks[at : at + size]) for at in range(14 - size)]
            found = [strength_on(settings, trick, cards) for cards in plays if len(cards) == size]
            if legal := [each for each in found if each is not None]:
                assert strength_on(settings, trick, answers[size]) <= min(legal)


def strength_on(settings, trick, cards):
    """How strong these cards are on this pile, or None if they cannot go there."""
    verdict = judge_play(settings, trick.pile, cards, trick.decks, trick.revolution)
    return strength(settings, verdict.cards[0], is_upside_down(trick.pile, trick.revolution)) if verdict.legal else None


@given(RANDOM)
def test_a_suit_is_asked_for_exactly_when_it_could_change_the_ruling(random):
    settings = random_settings(random)
    for before, _ in random_trick(settings, random):
        first, *others = random_cards(settings, top_of(before.pile), random) or [Card("*")]
        if first.rank == "*" or len({card.rank for card in (first, *others)} - {"*"}) > 1:
            continue
        *in_each_suit, in_none = (outcome(settings, before, (first._replace(suit=s), *others)) for s in (*SUITS, None))
        assert in_none == (in_each_suit[0] if len(set(in_each_suit)) == 1 else "asks")


def outcome(settings, trick, cards):
    try:
        (ruling,) = walk(settings, trick, [Turn(cards)])
    except SuitsNeeded:
        return "asks"
    return ruling.verdict, ruling.trick.next, ruling.trick.locked


@given(RANDOM)
def test_giving_what_is_owed_is_fair_and_giving_worse_is_not(random):
    settings, players, giver = random_settings(random), random.randint(3, 30), random.choice([*GIVERS])
    hand = random.choices(settings.ranks[-5:] + ("*",) * (settings.jokers != "none"), k=random.randint(2, 9))
    ruling = judge_swap(settings, players, " ".join(hand), giver)
    assert ruling.rule in {entry.id for section in rulebook(settings).values() for entry in section}
    gave = hand[: ruling.size] if ruling.owed is None else ruling.owed
    assert not Counter(gave) - Counter(hand)
    assert judge_swap(settings, players, " ".join(hand), giver, " ".join(gave)).fair
    if ruling.owed and "asshole" in giver:
        hand += [lowest := settings.ranks[0]]
        owed = judge_swap(settings, players, " ".join(hand), giver).owed
        worse = " ".join([lowest, *owed[1:]])
        assert judge_swap(settings, players, " ".join(hand), giver, worse).fair == (owed[0] == lowest)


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
