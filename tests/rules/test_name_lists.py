"""Names as people type and paste them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules import BadInput
from scorekeeper.rules.name_lists import read_names, read_players
from scorekeeper.rules.names import name_key, read_name
from scorekeeper.rules.titles import read_ladder


@pytest.mark.parametrize(
    "text",
    [
        "Ann, Bob, Cat and Dan",
        "Ann, Bob, Cat, and Dan.",
        "Ann & Bob + Cat / Dan",
        "Players: Ann, Bob, Cat, Dan",
        "Who is in:\n- Ann\n- Bob\n- [x] Cat\n-Dan",
        "1. Ann\n2) Bob\n(3) Cat\n4 - Dan",
        "1. Ann 2. Bob 3. Cat 4. Dan",
        "1 Ann\n2 Bob\n3 Cat\n4 Dan",
        "1, Ann, 2, Bob, 3, Cat, 4, Dan",
        "• Ann\n•Bob\n* Cat\n•\tDan",
        "@Ann @Bob @Cat and @Dan",
        "#\tName\r\n1\tAnn\r\n2\tBob\r\n3\tCat\r\n4\tDan\r\n",
        "1.\tAnn\n2.\tBob\n3.\tCat\n4.\tDan",
        '"Ann",12\n"Bob",9\n"Cat",3\n"Dan",0',
        "Ann, Bob\nCat, Dan",
        "Ann,\nBob,\nCat,\nand Dan",
    ],
)
def test_a_list_gives_its_names_without_its_marks(text):
    assert read_players(text) == ["Ann", "Bob", "Cat", "Dan"]


@pytest.mark.parametrize(
    "name", ["Bo, Jr", "50 Cent", "Ann B.", "Andy", "R&B", "Mary-Jo", "7", "J. R.", 'Al "Ace" Lee', "D@ve", "*Star*"]
)
def test_a_name_that_only_looks_like_a_list_is_left_alone(name):
    assert read_players(f"Ann, Bob, {name}") == read_players(f"Ann\nBob\n{name}") == ["Ann", "Bob", name]


@pytest.mark.parametrize("name", ["Smith, John", "Tom and Jerry", "@ann", "1. Ann", "Name"])
def test_quotes_or_a_field_of_its_own_take_a_name_whole(name):
    assert (
        read_players(f'1. Ann\n2. "{name}"\n3. Bob') == read_players(f"Ann, “{name}” and Bob") == ["Ann", name, "Bob"]
    )
    assert read_name(f" {name} ") == name


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann Bob Cat Dan", "“Ann Bob Cat Dan” reads as one name"),
        ("Ann Bob Cat Dan Eve Fay Gus Hal Ivy Jon Kim", "put commas between"),
        ("Ann\nSmith, John\nCat", "Is “Smith, John” one player or two"),
        ("1\tAnn\tLee\n2\tBob\tRay\n3\tCat\tFox", "several columns"),
        ("O'Neil, O’Neil, Cat", "are the same name"),
        ("Mary-Jo, Mary–Jo, Cat", "are the same name"),
        pytest.param("1" * 60_000, "too long for a list", id="a wall of text"),
        ('"Ann\nBob\nCat"', "reads as one name"),
        ("Ann, Bob", "3 to 30 players, and that is 2"),
    ],
)
def test_what_cannot_be_read_says_why(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_players(text)


def test_titles_are_taken_as_written():
    titles = ("Lord and Master", "1. Duke", "@work", '"Fool"', "Jr", "O'Neil", "O’Neil", "Serf.")
    assert read_ladder(", ".join(titles)).titles == titles


@given(st.lists(st.sampled_from([*',;\t\n "“”@•-.:&12\ufeff\u200d', "Ann", "Bob", " and ", "Jr", "Name"])).map("".join))
def test_any_text_is_refused_or_gives_distinct_tidy_names(text):
    names = []
    with suppress(BadInput):
        names = read_names(text)
    assert names == [read_name(name) for name in names]
    assert len(set(map(name_key, names))) == len(names)
