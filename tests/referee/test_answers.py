"""The three questions, asked key by key with no night."""

import pytest

from scorekeeper.referee.asking import answer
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
    assert [(each.changes, each.presets) for each in opinions] == [({"sets": "bigger-wins"}, ("87c",))]


@pytest.mark.parametrize(
    ("query", "changes"),
    [
        ("top=K&play=4", {"powers": "4:see-through"}),
        ("play=4+5+6", {"sequences": "yes", "twos": "high"}),
        ("rules=standard&top=9+9+9+9&play=5+5+5+5", {"revolution": "yes"}),
        ("rules=standard&set=jokers=high&top=*&play=3", {"spade-three": "yes"}),
        ("rules=german&top=7&play=2", {"ranks": "3 4 5 6 7 8 9 10 J Q K A 2"}),
    ],
)
def test_a_refused_play_is_offered_the_rule_that_would_allow_it_with_every_change_named(query, changes):
    (opinion,) = [each for each in asked(query).opinions if each.changes == changes]
    assert all(opinion.settings.sentence(key) in opinion.text for key in changes)


def test_a_plain_table_is_not_offered_extras_for_a_play_that_stands():
    assert [each.changes for each in asked("rules=standard&ask=turn&turns=5&turns=8").opinions] == []


@pytest.mark.parametrize(
    ("query", "keys", "said"),
    [
        ("rules=daifugo", "top:5 play:6", "If the suits are the same, that locks the trick."),
        ("rules=daifugo", "top:5 play:4 locked:toggle", "the rank is lower"),
        ("rules=daifugo", "top:5 play:6 locked:toggle", "Tap the suit of the 5 on top."),
        ("rules=daifugo", "top:5 play:6 locked:toggle suit:h suit:s", "only the locked suits"),
        ("rules=daifugo", "top:3 top:4 top:5 play:4 play:5 play:6 suit:d", "Tap the suit of the 5 in the play."),
        ("rules=daifugo", "top:3 top:4 top:5 play:4 play:5 play:6 suit:d suit:d suit:d", "4-5-6 can go on 3-4-5"),
        ("rules=daifugo", "play:5 play:* play:=3 play:* play:=4", "3-4-5 may start"),
        ("rules=tycoon", "top:* play:3 suit:s", "The 3♠ beats a lone joker."),
        ("rules=tycoon", "top:9 top:9 top:9 top:9 play:5 play:5 play:5 play:5", "That ends the revolution"),
        ("rules=tycoon", "revolution:on top:9 play:K", "low beats high"),
        ("rules=standard&set=powers=J:flip", "flipped:toggle top:9 play:5", "One 5 can go on one 9"),
        ("rules=daifugo&ask=turn", "play:5 turn:play play:6 turn:play turn:pass", "the suit of the 5 on top"),
        ("rules=daifugo&ask=turn", "play:5 turn:play play:6 turn:play suit:h suit:h", "The trick is locked"),
    ],
)
def test_a_suit_or_a_state_is_asked_for_only_where_it_matters(query, keys, said):
    _, text, effects = asked(query, keys).wording
    assert said in " ".join([text, *(told for told, _ in effects)])


def test_what_beats_this_shows_a_see_through_card_and_the_real_answer():
    answers = [" ".join(map(str, cards)) for cards in asked("rules=college&top=K").beaten_by]
    assert answers[:2] == ["4", "K"]


def test_rules_that_would_only_ask_for_more_cards_are_no_second_opinion():
    assert [each.changes for each in asked("rules=standard&ask=swap&hand=A+K&gave=K").opinions] == []
    protected = asked("rules=standard&ask=swap&hand=A+A+K&gave=K")
    assert {"protect-sets": "yes"} in [each.changes for each in protected.opinions]
