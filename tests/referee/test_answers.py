"""The three questions, asked key by key with no night."""

import pytest

from scorekeeper.referee.answers import answer
from scorekeeper.referee.court import court_for
from scorekeeper.referee.keys import pressed
from scorekeeper.referee.questions import IsItLegal, WasItFair, read_question


def after(query, keys=""):
    question = read_question(query)
    for key in keys.split():
        question = read_question(pressed(question, court_for(question, None), key).query)
    return question


def asked(query, keys=""):
    question = after(query, keys)
    return answer(question, court_for(question, None))


@pytest.mark.parametrize(
    ("keys", "question"),
    [
        ("top:5 top:5 play:4 play:6 play:back", IsItLegal(top="5 5", play="4")),
        ("top:5 under:more play:4 top:9", IsItLegal(top="9")),
        ("top:5 top:* play:* play:=9", IsItLegal(top="5 *", play="*=9")),
        ("under:more under:more under:more hand:K turn:pass giver:president", IsItLegal()),
    ],
)
def test_keys_edit_a_dispute(keys, question):
    assert after("", keys) == question


def test_a_hand_is_whole_only_until_it_is_edited():
    assert after("ask=swap", "hand:K whole:toggle gave:9") == WasItFair(hand="K", whole=True, gave="9")
    assert after("ask=swap", "hand:K whole:toggle hand:back") == WasItFair()


def test_another_giver_is_no_longer_about_the_pinned_player():
    assert after("ask=swap&who=x&round=r", "giver:president giver:nobody") == WasItFair(giver="president")


def test_a_walk_starts_from_the_tapped_leader_and_retakes_an_illegal_turn():
    keys = "seat:3 play:8 turn:play seat:3 play:9 turn:play"
    assert asked("ask=turn", keys).wording.text == "It is Player 4’s turn, not Player 1’s."
    assert after("ask=turn", f"{keys} play:9 turn:out turn:play turn:pass").turns == ("8", "9 out", "pass")
    assert after("ask=turn", f"{keys} play:K turn:back turn:back").turns == ("8",)


@pytest.mark.parametrize(("query", "rule"), [("top=2", "twos"), ("rules=87c&top=8+8+8&under=1", "social")])
def test_a_top_that_cleared_the_pile_links_to_the_rule_that_cleared_it(query, rule):
    found = asked(query)
    assert (found.wording.headline, found.rule) == ("Nothing to beat", rule)


def test_other_tables_that_would_rule_the_other_way_are_found():
    opinions = asked("top=5+5&play=4+4+4").opinions
    assert [(each.preset, each.changes["sets"]) for each in opinions] == [(None, "bigger-wins"), ("87c", "bigger-wins")]


def test_rules_that_would_only_ask_for_more_cards_are_no_second_opinion():
    assert [each.changes for each in asked("rules=standard&ask=swap&hand=A+K&gave=K").opinions] == []
    protected = asked("rules=standard&ask=swap&hand=A+A+K&gave=K")
    assert {"protect-sets": "yes"} in [each.changes for each in protected.opinions]
