"""A stored ruling is facts: it is said again, and linked to again, without being judged again."""

import msgspec
import pytest

from scorekeeper.referee.asking import answer
from scorekeeper.referee.court import Court, Swap, court_for
from scorekeeper.referee.facts import RulingFacts, rule_on
from scorekeeper.referee.questions import read_question
from scorekeeper.rules import PRESETS, BadInput, house_rules

NAMES = {"a": "Ann", "b": "Bob", "c": "Cat", "d": "Dan"}
RULES = house_rules("87c", ["finish-on-two=last", "powers=4:drink", "table-rules=J: swap {hands}"])
TONIGHT = Court(RULES, 4, tuple(NAMES), NAMES, {"r2": Swap(2, RULES, 4, {"asshole": "d"})}, "r2", marked=("b",))
SAID = {
    "top=K+K&play=Q+Q": "Not legal. Two queens cannot go on two kings: the rank is lower.",
    "top=5+6&play=7": "That top is not legal. A play is cards of one rank, and 5 6 is not.",
    "top=2&play=3": "Legal. One 2 cleared the pile. Anything may be led, so one 3 may start the pile.",
    "top=8&under=2&play=8": "Legal. One 8 can go on one 8: a play may equal the top. That is a social. "
    "The pile clears and the same player leads. Everyone drinks. A mark instead for Bob.",
    "top=Q&play=J": "Not legal. One jack cannot go on one queen: the rank is lower. The table also says "
    "“swap {hands}”, which the referee has not applied.",
    "top=8+8+8&under=2": "That top is not legal. That makes five 8s, and there are only four in 1 deck.",
    "ask=turn&turns=8&turns=8+out": "Legal. Bob played one 8 and is out. One 8 can go on one 8: a play may equal the "
    "top. Cat is skipped. It is Dan’s turn. Cat drinks.",
    "ask=turn&turns=2+out": "Legal. Ann played one 2 and is out. Anything may be led, so one 2 may start the pile. "
    "Ann finished on 2s and is demoted. The pile clears and Bob leads.",
    "ask=turn&turns=8&turns=pass": "Legal. Bob passed. It is Cat’s turn. Bob takes a mark.",
    "ask=turn&turns=8&turns=4:+9": "Not legal. It is Bob’s turn, not Dan’s.",
    "ask=swap&hand=A+A+K+9&gave=9&whole=1": "Dan’s swap: Not fair. Giving 9 holds back a better card. The hand owes K, "
    "its best card after setting aside two aces.",
    "ask=swap&giver=president&hand=3+4&gave=9": "The President’s swap: Fair. Giving 9 is fair. Any card will do.",
}


def stored(query):
    return msgspec.json.encode(rule_on(read_question(query), TONIGHT))


def loaded(query):
    return msgspec.json.decode(stored(query), type=RulingFacts)


@pytest.mark.parametrize(("query", "sentence"), SAID.items())
def test_a_stored_ruling_is_said_with_todays_names(query, sentence):
    facts = loaded(query)
    assert facts.sentence(NAMES.get, TONIGHT.settings.ladder) == sentence
    renamed = {**NAMES, "d": "Danielle"}
    assert facts.sentence(renamed.get, TONIGHT.settings.ladder) == sentence.replace("Dan", "Danielle")
    assert {player for player, name in NAMES.items() if name in sentence} <= facts.named <= NAMES.keys()
    assert not [word for word in (*NAMES.values(), "87c", "standard", "rules") if word.encode() in stored(query)]


@pytest.mark.parametrize("query", SAID)
def test_its_link_rules_the_same_way_after_the_night_has_moved_on(query):
    rules = PRESETS["german"]._replace(drinks=True, table_rules=RULES.table_rules)
    swaps = {"r7": Swap(7, rules, 9, {"asshole": "a"})}
    facts, later = loaded(query), Court(rules, 9, ("c", "b"), NAMES, swaps, "r7", marked=("b",))
    question = read_question(facts.query)
    assert answer(question, court_for(question, later)).finding == facts.finding
    assert rule_on(question, later) == facts
    assert court_for(question, TONIGHT).settings == TONIGHT.settings


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("", "no ruling"),
        ("top=5", "no ruling"),
        ("ask=swap&hand=A+A+K+9&gave=9", "no ruling"),
        ("ask=why", "does not know"),
        ("top=5&play=6&decks=9", "out of range"),
        ("ask=turn&turns=8&seats=a&seats=z", "seats"),
        ("ask=turn&turns=8&seats=a&seats=a", "seats"),
        ("ask=turn" + f"&turns={'9+' * 400}" * 20, "too many"),
    ],
    ids=lambda text: text[:40],
)
def test_what_is_no_ruling_is_not_stored(query, cause):
    with pytest.raises(BadInput, match=cause):
        stored(query)


@pytest.mark.parametrize(("old", "new"), [(b'"too-low"', b'"too-odd"'), (b'"reason"', b'"text":"x","reason"')])
def test_facts_that_could_not_be_said_are_not_read(old, new):
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode(stored("top=K&play=Q").replace(old, new), type=RulingFacts)
