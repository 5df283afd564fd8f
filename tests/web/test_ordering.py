"""Putting players in order by taps on names, as a browser without scripts does it."""

from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st
from werkzeug.datastructures import MultiDict

from scorekeeper.web.screens.ordering import after_tap, draft_of
from tests.support.phone import Phone, words


@pytest.fixture
def five(app):
    return Phone(app).start("Ann, Bob, Cat, Dan, Eve", "classic")


def tapping(phone, path, *labels):
    """The address that these taps lead to."""
    for label in labels:
        page = phone.screen(path)
        button = next(b for b in page.css("#ordering button, button[form=ordering]") if words(b) == label)
        fields = [(field.attributes["name"], field.attributes["value"] or "") for field in page.css("#ordering input")]
        path = (
            f"{path.partition('?')[0]}?{urlencode([*fields, (button.attributes['name'], button.attributes['value'])])}"
        )
    return path


def latest_round(phone):
    return words(phone.screen("/rounds").css_first(".placings"))


def correction(phone):
    return phone.screen("/rounds").css_first(".history a").attributes["href"].removeprefix(phone.night)


def lose_track(phone):
    phone.press(tapping(phone, "/forgotten", "Dan was first", "Ann was last"), "Add the round")


def test_a_forgotten_round_starts_empty_and_cannot_be_saved_without_its_ends(five):
    for path in ("/forgotten", tapping(five, "/forgotten", "Dan was first")):
        page = five.screen(path)
        assert not page.css("[name=order]") and page.css("#save-order [disabled]")


def test_first_and_last_are_enough_and_no_screen_invents_the_rest(five):
    lose_track(five)
    assert latest_round(five) == "1 Dan Sharing 2nd to 4th: Bob , Cat , Eve 5 Ann"
    assert [row[:3] for row in five.rows()] == [
        ["1", "Dan", "4"],
        *(["2", name, "2"] for name in ("Bob", "Cat", "Eve")),
        ["5", "Ann", "0"],
    ]
    charts = five.screen("/charts")
    assert [cell.text() for cell in charts.css(".cells text")] == ["1", "=", "=", "=", "5"]
    assert len({line.attributes["d"] for line in charts.css(".line .shared")} - {"", None}) == 1
    assert "1st: Dan; 2nd to 4th: Bob, Cat and Eve; 5th: Ann" in words(charts.body)
    assert "Shared a place in 1 round" in five.text(f"/player?id={five.ids['Cat']}")


@pytest.mark.parametrize(
    ("taps", "result"),
    [
        (["1st", "Bob was first"], "1 Bob Sharing 2nd to 4th: Dan , Cat , Eve 5 Ann"),
        (["3rd", "Eve was 3rd"], "1 Dan Sharing 2nd and 4th: Bob , Cat 3 Eve 5 Ann"),
        (["Eve was 2nd", "Cat was 3rd"], "1 Dan 2 Eve 3 Cat 4 Bob 5 Ann"),
        (["Cat played"], "1 Dan Sharing 2nd and 3rd: Bob , Eve 4 Ann"),
    ],
)
def test_a_correction_keeps_or_resolves_shared_places(five, taps, result):
    lose_track(five)
    five.press(tapping(five, correction(five), *taps), "Save the correction")
    assert latest_round(five) == result


@pytest.mark.parametrize(
    ("taps", "result"),
    [
        (["Bob", "Dan was 2nd"], "1 Ann 2 Dan 3 Bob 4 Cat 5 Eve"),
        (["5th", "Ann was last"], "1 Bob 2 Cat 3 Dan 4 Eve 5 Ann"),
        (["2nd", "Nobody remembers", "3rd", "Nobody remembers"], "1 Ann Sharing 2nd and 3rd: Bob , Cat 4 Dan 5 Eve"),
    ],
)
def test_a_correction_moves_a_player_in_two_taps_or_makes_places_shared(five, taps, result):
    five.play("Ann Bob Cat Dan Eve")
    five.press(tapping(five, correction(five), *taps), "Save the correction")
    assert latest_round(five) == result


def test_a_forgotten_round_can_go_earlier_and_take_in_someone_who_has_left(five):
    five.tap("Leave", player=five.ids["Eve"])
    five.play("Ann Bob Cat Dan")
    path = tapping(five, "/forgotten", "Cat was first", "Before round 1", "Ann was last")
    five.press(tapping(five, path, "Eve played", "Eve was 2nd"), "Add the round")
    assert words(five.screen("/rounds").css(".placings")[1]) == "1 Cat 2 Eve Sharing 3rd and 4th: Bob , Dan 5 Ann"


def test_the_seats_the_pecking_order_and_the_finishers_are_set_the_same_way(five):
    seats = ("Start again", "Eve sits 1st", "Dan sits 2nd", "Ann sits 3rd", "Cat sits 4th")
    five.press(tapping(five, "/seats", *seats), "Save the seats")
    assert "Eve, Dan, Ann, Cat" in five.history()[0]
    five.press(tapping(five, "/pecking-order", "1st", "Cat ranks 1st"), "Save the pecking order")
    assert "Cat President" in five.text("/players")
    five.play("Ann Bob and")
    five.press(tapping(five, "/this-round", "Ann", "Bob went out 1st"), "Save the order")
    assert [words(name) for name in five.screen("/this-round").css(".name-card")] == ["Bob", "Ann"]


TAPS = st.one_of(
    st.tuples(st.sampled_from(["tapped", "played"]), st.sampled_from("abcdefz")),
    st.tuples(st.sampled_from(["pick", "forget", "clear"]), st.sampled_from("01345x")),
    st.tuples(st.sampled_from(["slots", "among", "picked"]), st.text("ab,9", max_size=8)),
)


@given(st.lists(TAPS, max_size=20))
def test_whatever_is_tapped_everyone_has_one_place_and_the_ends_are_never_shared(taps):
    draft = start = draft_of("abcd", unknown="bc", may_share=True)
    for name, value in taps:
        draft = after_tap(start, MultiDict(draft.fields | {name: value}), set("abcdef"))
        assert sorted(draft.order) == sorted(draft.among)
        assert len(draft.shared) != 1 and set(draft.shared) <= set(draft.order[1:-1])
