from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules import PRESETS, BadInput, UnreadableCards, judge, read_cards
from scorekeeper.rules.name_lists import read_names


def write_cards(cards):
    return " ".join(str(card._replace(suit=None)) for card in cards)


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        *((typed, "K K") for typed in ("kk", "K, K", "K♠ Kh", "K♠️K♥️", "king King", "two kings", "a pair of kings")),
        *((typed, "K K") for typed in ("\ufeffK;K ", "ＫＫ", "KsKd", "king of spades, king of clubs", "k-k")),
        *((typed, "10 10") for typed in ("10 10", "TT", "1010", "10h 10s", "ten ten", "two tens")),
        *((typed, "*") for typed in ("joker", "JOKER", "*", "🃏")),
        ("joker = 9", "*=9"),
        ("9 *=9", "9 *=9"),
        ("jack jk", "J J K"),
        ("three 4s", "4 4 4"),
        ("two sixes", "6 6"),
    ],
)
def test_cards_are_read_as_people_write_them(typed, cards):
    assert write_cards(read_cards(typed)) == cards


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("3s 10H K♦ q ♧", "3♠ 10♥ K♦ Q♣"),
        ("KsKd", "K♠ K♦"),
        ("K♠️K♥️", "K♠ K♥"),
        ("king of spades, two 5s", "K♠ 5 5"),
        ("*♠ 5♥", "* 5♥"),
        ("♠K♥Q", "K Q"),  # The heart could be either card's, so the referee would ask.
    ],
)
def test_suits_are_read_where_it_is_plain_whose_they_are(typed, cards):
    assert " ".join(map(str, read_cards(typed))) == cards


@pytest.mark.parametrize(
    ("typed", "piece"),
    [("5 11 5", "11"), ("K,Z", "Z"), ("kings", "kings"), ("9=8", "9=8"), ("*=*", "*=*"), ("İ 5", "İ"), ("0", "0")],
)
def test_the_message_points_at_the_piece_that_cannot_be_read(typed, piece):
    with pytest.raises(UnreadableCards) as error:
        read_cards(typed)
    assert error.value.piece == piece


@pytest.mark.parametrize("turn", ["3 5s", "3 3s", "2 Ks out"])
def test_a_digit_that_could_be_a_count_or_a_card_is_not_ruled_on(turn):
    with pytest.raises(UnreadableCards, match=r"For a set, write “(two|three) \w+s”"):
        judge(PRESETS["classic"], [turn])


NOTATION = st.lists(
    st.sampled_from([*"3TKa2*=: ,s♠", "10", "joker", "two", "pass", "out", "P1", "of"]) | st.text(max_size=2)
)


@given(NOTATION.map("".join))
def test_any_text_is_read_or_refused_and_what_is_read_round_trips(text):
    with suppress(BadInput):
        assert judge(PRESETS["87c"], [text], ["P1", "P2", "P3"]).verdict.text
    with suppress(UnreadableCards):
        assert read_cards(write_cards(cards := read_cards(text))) == cards


def test_names_are_read_however_they_are_pasted():
    pasted = "\ufeff Ann \r\n\r\nMary   Jo;李明，Zoe\u0308\tمريم،👩‍👩‍👧,"
    assert read_names(pasted) == ["Ann", "Mary Jo", "李明", "Zoë", "مريم", "👩‍👩‍👧"]


@pytest.mark.parametrize("pair", [("Ann", "ANN"), ("Mary Jo", "maryjo"), ("Straße", "STRASSE"), ("Zoë", "ZOË")])
def test_names_that_differ_only_by_case_or_spacing_are_the_same(pair):
    with pytest.raises(BadInput, match="“{}” and “{}” are the same name".format(*pair)):
        read_names(",".join(pair))
