"""Everyone has a colour, an initial and a short name that tell them from the others."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from scorekeeper.night.colours import in_colour
from scorekeeper.night.events import Person
from scorekeeper.night.reports.looks import SHORT_NAME, looks_of
from scorekeeper.rules.names import name_key, tidy


def looks_for(*names):
    return list(looks_of(tuple(Person(str(number), name) for number, name in enumerate(names))).values())


@pytest.mark.parametrize(
    ("names", "initials", "shorts"),
    [
        (["Priya", "Big Mike", "marcus"], ["P", "B", "M"], ["Priya", "Big Mike", "marcus"]),
        (["Christopher M", "Christopher P"], ["CM", "CP"], ["Christo… M", "Christo… P"]),
        (["Bartholomew 30", "Bartholomew 45"], ["B3", "B4"], ["Bartho… 30", "Bartho… 45"]),
        (["Sam", "Steve", "Sarah"], ["Sm", "St", "Sr"], ["Sam", "Steve", "Sarah"]),
        (["Hannah Montgomery", "Bartholomew"], ["H", "B"], ["Hannah", "Bartholom…"]),
        (["王伟", "王芳", "李娜"], ["王伟", "王芳", "李"], ["王伟", "王芳", "李娜"]),
        (["🇬🇧 Tom", "🇬🇷 Tom", "👩‍👩‍👧"], ["🇬🇧", "🇬🇷", "👩‍👩‍👧"], ["🇬🇧 Tom", "🇬🇷 Tom", "👩‍👩‍👧"]),
        (["דוד", "דנה"], ["דו", "דנ"], ["דוד", "דנה"]),
        (["(Al)", "?"], ["A", "?"], ["(Al)", "?"]),
    ],
)
def test_names_that_start_alike_are_told_apart(names, initials, shorts):
    assert [look.initial for look in looks_for(*names)] == initials
    assert [look.short for look in looks_for(*names)] == shorts


@given(st.lists(st.text("aA b1…王🎉ד", max_size=16).map(tidy).filter(name_key), max_size=14, unique_by=name_key))
def test_no_two_players_share_an_initial_or_a_short_name(names):
    looks = looks_for(*names)
    assert len({name_key(look.initial) for look in looks}) == len(names)
    assert len({name_key(look.short) for look in looks}) == len(names)
    assert all(wcswidth(look.short) <= SHORT_NAME + 2 for look in looks)


def test_without_stored_colours_they_follow_the_order_of_joining():
    assert [look.colour for look in looks_for(*"ABCDEFGHIJKLMN")] == [*range(1, 13), 1, 2]


def test_a_newcomer_takes_a_colour_that_is_free_at_the_table_and_if_possible_in_the_crew():
    crew = in_colour(Person(name, name) for name in "ABCDEFGHIJK")
    newcomers = in_colour([Person("y", "Y"), Person("z", "Z")], table=crew[:3], crew=crew)
    assert [person.colour for person in newcomers] == [12, 4]
