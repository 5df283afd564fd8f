"""Words get the reading that a person means, or a message. They never get a ruling on other cards."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules import UnreadableCards, read_cards
from scorekeeper.rules.cards import MAX_CARDS, RANKS, Card, say_set

READ = {
    "K": ["a king", "A king", "one king", "One King", "1 king", "the king of hearts", "one K"],
    "A": ["an ace", "a", "one ace", "As", "as", "ace", "a of spades"],
    "8": ["an 8", "an eight", "8s"],
    "K K": ["2 kings", "two Ks", "2 K's", "a king and a king", "A pair of kings", "pair of K’s"],
    "K 9 4": ["a king, a 9, a 4", "a king, a nine and a four", "a king a 9 a 4", "A KING AND 9 & 4"],
    "9 *": ["9 and a joker", "9 joker", "9 + a joker"],
    "*": ["a joker", "one joker"],
    "*=9": ["joker as 9", "a joker as a nine", "JOKER AS 9", "joker=9"],
    "*=8 *=8": ["two jokers as 8s", "joker as an 8, joker as eight"],
    "A K 9 4": ["a k 9 4", "A K 9 4", "ak94", "ace king nine four", "A, K, 9, 4"],
    "A A *": ["A A joker", "a a joker", "two aces and a joker"],
    "A 9": ["A 9", "a9", "ace, 9", "a, 9", "as 9h"],
    "A K": ["a k", "AK", "as kh"],
    "K A": ["kh as", "K♥ as", "K As", "a king, A"],
    "A K K": ["A 2 kings", "an ace and 2 kings"],
    "* A 9": ["* As 9h", "* As 9", "joker, A♠, 9"],
    "2 K": ["2 K", "two, king", "a two and a king", "deuce king"],
    "10 J": ["ten jack"],
    "9 K": ["9 king"],
    "5 5 5": ["five five five", "3 fives", "3 5's", "triple 5s"],
    "2 2": ["2 2s", "two two", "two deuces"],
}
DOUBTFUL = [
    *("two king", "three 5", "2 king", "eight king", "two pair of kings", "3 5s", "A 2 Ks"),
    *("a 9", "a 9 a 4", "a K", "A joker", "a a king", "a king, a k", "9 as joker", "* as 9", "joker as joker"),
]


@pytest.mark.parametrize(("typed", "cards"), [(typed, cards) for cards, ways in READ.items() for typed in ways])
def test_words_are_read_as_a_person_means_them(typed, cards):
    assert " ".join(str(card._replace(suit=None)) for card in read_cards(typed)) == cards


@pytest.mark.parametrize("typed", DOUBTFUL)
def test_words_that_could_mean_two_things_are_refused(typed):
    with pytest.raises(UnreadableCards):
        read_cards(typed)


@pytest.mark.parametrize(
    ("typed", "piece", "hint"),
    [("9, two king", "two king", "“two kings”"), ("a 9", "a 9", "“ace, 9”"), ("K as joker", "as", "“joker as 9”")],
)
def test_a_refusal_says_what_to_write_instead(typed, piece, hint):
    with pytest.raises(UnreadableCards, match=hint) as refusal:
        read_cards(typed)
    assert refusal.value.piece == piece


SETS = st.lists(st.tuples(st.sampled_from([*RANKS, "*"]), st.integers(1, 10)), min_size=1, max_size=4)


@given(SETS, st.sampled_from([", ", " and ", " "]))
def test_cards_read_back_from_the_referees_own_words(sets, gap):
    said = gap.join(say_set(rank, size) for rank, size in sets)
    assert read_cards(said) == tuple(Card(rank) for rank, size in sets for _ in range(size))


def test_there_are_no_more_cards_than_eight_decks_hold():
    assert len(read_cards("K" * MAX_CARDS)) == 432
    with pytest.raises(UnreadableCards, match="8 decks"):
        read_cards("K" * (MAX_CARDS + 1))
