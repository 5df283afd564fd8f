"""What must hold of the referee's page under any house rules, whatever keys are tapped."""

from contextlib import suppress

import msgspec
from hypothesis import given
from hypothesis import settings as hypothesis_settings

from scorekeeper.referee.asking import answer
from scorekeeper.referee.court import Court, court_for
from scorekeeper.referee.facts import RulingFacts, rule_on
from scorekeeper.referee.keys import pressed
from scorekeeper.referee.questions import QUESTIONS, read_question
from scorekeeper.rules import BadInput
from tests.rules.test_properties import RANDOM, random_settings

NAMES = {"a": "Ann", "b": "Bob", "c": "Cat", "d": "Dan"}
PADS = {"legal": ("top", "play"), "turn": ("play",), "swap": ("hand", "gave")}
OTHER_KEYS = {
    "legal": ("under:more", "locked:toggle", "flipped:toggle", "revolution:on", "play:back", "top:back", "play:=9"),
    "turn": ("turn:play", "turn:play", "turn:play", "turn:pass", "turn:out", "turn:back", "seat:2", "was-in:c"),
    "swap": ("whole:toggle", "giver:president", "hand:back", "gave:back"),
}


@hypothesis_settings(max_examples=hypothesis_settings().max_examples // 4)
@given(RANDOM)
def test_any_keys_lead_to_an_answer_whose_link_rules_the_same_way(random):
    settings, ask = random_settings(random), random.choice([*QUESTIONS])
    tonight = Court(
        settings, 4, tuple("abd"), NAMES, round="r", table=tuple(NAMES), revolution=random.random() < 0.3, marked=("b",)
    )
    question, choices, ranks = QUESTIONS[ask](), (), [*settings.ranks[random.randint(0, 4) :][:4], "*"]
    for _ in range(25):
        card = f"{random.choice(PADS[ask])}:{random.choice(ranks)}"
        key = random.choice(choices).key if choices else random.choice([card, random.choice(OTHER_KEYS[ask])])
        question, found = read_question(pressed(question, court_for(question, tonight), key).query), None
        with suppress(BadInput):  # Such as a swap of cards that the pack lacks.
            found = answer(question, court_for(question, tonight))
        choices = found.choices if found else ()
        if found and found.finding:
            facts = msgspec.json.decode(msgspec.json.encode(rule_on(question, tonight)), type=RulingFacts)
            linked, later = read_question(facts.query), tonight._replace(revolution=not tonight.revolution)
            assert answer(linked, court_for(linked, later)).finding == found.finding
