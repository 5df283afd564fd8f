"""Someone who shows only part of a hand has not cheated by that."""

from collections import Counter
from itertools import combinations_with_replacement

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules import PRESETS, house_rules, judge_swap

SHOWN = ["3", "4", "K", "A", "2"]
UNSEEN = ["3", "4", "5", "K", "A", "2"]  # The 5 stands for every rank from 5 to Q.
BIGGEST_HAND = {8: 7, 9: 6, 11: 5, 14: 4}  # By head count, from one deck with or without its jokers.


@given(st.randoms(use_true_random=False))
def test_a_swap_is_unfair_only_where_no_rest_of_the_hand_could_make_it_fair(random):
    jokers = random.choice([[], [], ["*"]])
    changes = {
        "jokers": random.choice(["wild", "wild-twos"]) if jokers else "none",
        "swap": random.choice(["one", "two"]),
        "protect-sets": random.choice(["yes", "yes", "yes", "no"]),
    }
    settings, (players, most) = PRESETS["classic"].changed(changes), random.choice([*BIGGEST_HAND.items()])
    for giver in ("asshole", "asshole", "asshole", "president"):
        gave = random.choices(SHOWN + jokers, k=1 if settings.swap == "one" else 2)
        shown = random.choices(SHOWN + jokers, k=random.randint(1, most - len(gave)))
        if any(n > (2 if rank == "*" else 4) for rank, n in Counter(shown).items()):
            continue  # One deck does not hold that hand.
        known = list((Counter(shown) | Counter(gave)).elements())
        hands = (
            " ".join([*known, *rest])
            for size in range(most - len(known) + 1)
            for rest in combinations_with_replacement(UNSEEN + jokers, size)
        )
        fair = (judge_swap(settings, players, hand, giver, " ".join(gave)).fair for hand in hands)
        expected = True if next(fair) else None if any(fair) else False
        ruling = judge_swap(settings, players, " ".join(shown), giver, " ".join(gave), whole=False, decks=1)
        assert ruling.fair is expected, (changes, players, giver, shown, gave)


@pytest.mark.parametrize(
    ("rules", "players", "decks", "giver", "shown", "gave", "reason"),
    [
        ("87c", 4, 1, "asshole", "2 2 A A", "K", "fair"),
        ("87c", 4, 1, "president", "3 4", "9", "fair"),
        ("87c", 4, 1, "asshole", "A A K 9", "9", "unproven"),  # A second king would make a pair.
        ("87c", 4, 1, "asshole", "A A K K", "K", "unproven"),  # A low card would be owed in place of an ace.
        ("87c", 4, 1, "asshole", "A A 3 3", "3", "held-back"),  # No card is lower than a 3.
        ("87c", 4, 1, "asshole", "2 A K Q J 10 9", "4", "held-back"),  # Seven more cards do not fit in 13,
        ("87c", 4, None, "asshole", "2 A K Q J 10 9", "4", "unproven"),  # but nobody said that there is one deck.
        ("87c", 4, 1, "asshole", "2 2 A A K Q Q J J 9 9 5", "5", "unproven"),
        ("87c", 4, 1, "asshole", "2 2 A A K Q Q J J 9 9 5 4", "5", "held-back"),
        ("87c", 4, 1, "asshole", "2 2 A A K Q Q J J 9 9 5 4 3", "5", "unproven"),  # The deal was not as supposed.
        ("87c", 7, 1, "asshole", "2 2 A A 9", "A 9", "unproven"),  # It takes a 2, an ace and a low card,
        ("87c", 8, 1, "asshole", "2 2 A A 9", "A 9", "held-back"),  # which is one more than a hand of seven holds.
        ("87c", 9, 1, "asshole", "A K K 9", "A 9", "unproven"),  # The ace that was given needs no set.
        ("87c", 4, 1, "asshole", "A A", "K 9", "wrong-count"),
        ("87c jokers=wild", 4, 1, "asshole", "* K", "K", "held-back"),  # Jokers form no set.
        ("87c jokers=wild swap=one", 11, 1, "asshole", "A A 4 4", "4", "unproven"),  # The last card could be a 3.
        ("87c jokers=wild", 4, 1, "asshole", "2 *", "*", "unproven"),
        ("classic", 4, 1, "asshole", "A", "K 9", "held-back"),
        ("classic", 4, 1, "president", "3", "4 5", "kept-lower"),
    ],
)
def test_worked_examples(rules, players, decks, giver, shown, gave, reason):
    preset, *changes = rules.split()
    ruling = judge_swap(house_rules(preset, changes), players, shown, giver, gave, whole=False, decks=decks)
    assert ruling.reason == reason


def test_a_ruling_on_part_of_a_hand_says_so():
    fair = judge_swap(PRESETS["87c"], 4, "2 2 A A", gave="K", whole=False)
    assert fair.text.startswith("Giving K is fair. The hand shown owes K")
    unproven = judge_swap(PRESETS["87c"], 4, "A A K", gave="9", whole=False)
    assert (unproven.fair, unproven.rule) == (None, "part-of-a-hand")
    assert unproven.text == "Giving 9 could be fair: it depends on the rest of the hand."
